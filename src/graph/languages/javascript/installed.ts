import type { PackageName } from "../../language.ts";
import { splitName } from "./packages.ts";
import { ANY, isRelative, type ScriptScan } from "./reference.ts";

/** The packages that a file names, whether as a module or by a path through `node_modules`. */
export function packagesIn({ references }: ScriptScan): PackageName[] {
  return references.flatMap(({ kind, name: written }) => {
    const below = written.includes("node_modules/") ? written.replace(/.*node_modules\/(\.bin\/)?/s, "") : undefined;
    const isModule = kind !== "path" && kind !== "glob" && !isRelative(written) && !/^(\/|node:)/.test(written);
    if (!below && !isModule) return [];
    const [name] = splitName(below ?? written.replace(/^npm:(@?[^@]+)(@[^/]*)?/, "$1").replace(/[?!].*/s, ""));
    return name === "" ? [] : [{ name: name.includes(ANY) ? `${name.slice(0, name.indexOf(ANY))}*` : name }];
  });
}
