// Fetches tree-sitter and its grammars. Deno fetches every import that it can see before any command starts, so the
// specifiers are values that it cannot follow: only a command that parses pays for them. The release carries the same
// files, and replaces this module with release/tree_sitter_parts.js.

/** The packages that hold the parts. */
export const TREE_SITTER = {
  runtime: "npm:web-tree-sitter@0.27.2",
  c: "npm:tree-sitter-c@0.24.1",
  kotlin: "npm:@tree-sitter-grammars/tree-sitter-kotlin@1.1.0",
  otherGrammars: "npm:@vscode/tree-sitter-wasm@0.3.1",
} as const;

/** The package and the path of some WebAssembly: that of a grammar, or of "runtime". */
export function placeOfWasm(name: string): [specifier: string, path: string] {
  if (name === "runtime") return [TREE_SITTER.runtime, "web-tree-sitter.wasm"];
  if (name === "c" || name === "kotlin") return [TREE_SITTER[name], `tree-sitter-${name}.wasm`];
  return [TREE_SITTER.otherGrammars, `wasm/tree-sitter-${name}.wasm`];
}

/** The JavaScript that drives the WebAssembly. */
export function importBindings(): Promise<unknown> {
  return import(TREE_SITTER.runtime);
}

/** The WebAssembly of a grammar, or, once the bindings are imported, of "runtime". */
export async function readWasm(name: string): Promise<Uint8Array> {
  const [specifier, path] = placeOfWasm(name);
  // Importing the manifest makes Deno fetch the package, and runs none of its code.
  if (name !== "runtime") await import(`${specifier}/package.json`, { with: { type: "json" } });
  return Deno.readFile(new URL(import.meta.resolve(`${specifier}/${path}`)));
}
