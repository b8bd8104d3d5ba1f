// TypeScript and JavaScript, with Vue, Svelte and Astro components.

import type { Language } from "../../language.ts";
import { EXTENSIONS, isConfiguration, isTest, MANIFESTS } from "./conventions.ts";
import { packagesIn } from "./installed.ts";
import type { ScriptScan } from "./reference.ts";
import { ScriptResolver } from "./resolver.ts";
import { scan } from "./scan.ts";

/** The JavaScript family. */
export const javascript: Language<ScriptScan> = {
  extensions: EXTENSIONS,
  isManifest: (name) => MANIFESTS.includes(name),
  isConfiguration,
  isTest,
  scan,
  resolver: (tree) => new ScriptResolver(tree),
  packagesIn,
};
