// A Deno with no permissions cannot read the files that a function imports, so they are read here and handed to it.

import { dirname, join, sep } from "../../host/libraries/os_path.ts";
import { decodeText } from "../../host/mod.ts";
import type { LinkedSource } from "../engine.ts";
import { type Context, Inconclusive, type Source } from "../kind.ts";
import { readWhole } from "../source.ts";

const MAX_MODULES = 200;
/** At the start of a line, which passes over the examples in comments. */
const RELATIVE_IMPORT = /^([ \t]*(?:(?:import|export)\b[^"'`;]{0,2000}?\bfrom|import)\s*)(["'])(\.\.?\/[^"'\n]*)\2/gm;
const SCRIPT = /\.m?[jt]s$/;

/** Reads all that a script imports by relative paths, at any remove. Each file becomes an input of the claim. */
export async function linkImports(source: string, path: string, context: Context): Promise<LinkedSource> {
  const modules: { source: string; language: "typescript" | "javascript" }[] = [];
  const places = new Map<string, number | "open">([[join(path), "open"]]);

  async function link(text: string, importer: string): Promise<string> {
    const targets = new Map<string, number>();
    for (const [, start = "", , specifier = ""] of text.matchAll(RELATIVE_IMPORT)) {
      // Types are erased before anything is loaded.
      if (!/^\s*\w+\s+type\s+(?!from\b)/.test(start)) {
        targets.set(specifier, await add(await resolve(specifier, importer)));
      }
    }
    return text.replace(
      RELATIVE_IMPORT,
      (whole, start, _quote, specifier) =>
        targets.has(specifier) ? `${start}"module:${targets.get(specifier)}"` : whole,
    );
  }

  async function add(file: Source): Promise<number> {
    const { path } = file.input;
    const known = places.get(join(path));
    if (known === "open") throw new Inconclusive(`${path} is part of a cycle of imports, which cannot be loaded here`);
    if (known !== undefined) return known;
    if (places.set(join(path), "open").size > MAX_MODULES) {
      throw new Inconclusive(`it imports over ${MAX_MODULES} files`);
    }
    const source = await link(decodeText(await readWhole(file)), path);
    places.set(join(path), modules.length);
    return modules.push({ source, language: path.endsWith("ts") ? "typescript" : "javascript" }) - 1;
  }

  async function resolve(specifier: string, importer: string): Promise<Source> {
    const stem = join(dirname(importer), specifier).replaceAll(sep, "/");
    const paths = SCRIPT.test(stem)
      ? [stem, stem.replace(/js$/, "ts")]
      : [".ts", ".js", "/index.ts", "/index.js"].map((ending) => stem + ending);
    for (const path of paths) {
      const file = await context.openIfPresent(path);
      if (file) return file;
    }
    throw new Inconclusive(`${importer} imports ${specifier}, which is no TypeScript or JavaScript file`);
  }

  return { source: await link(source, path), modules };
}
