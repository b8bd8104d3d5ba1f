// Tree-sitter and its grammars. Deno fetches every import that it can see before any command starts, so the specifiers
// are values that it cannot follow: only a command that parses pays for them. The release leaves them unbundled.
// An `import type` would be seen as well, so the little that Assay uses is declared here.

const LIBRARY = "npm:web-tree-sitter@0.27.2";
const MOST_GRAMMARS = "npm:@vscode/tree-sitter-wasm@0.3.1";
const OTHER_GRAMMARS: Readonly<Record<string, string>> = {
  c: "npm:tree-sitter-c@0.24.1",
  kotlin: "npm:@tree-sitter-grammars/tree-sitter-kotlin@1.1.0",
};

/** A place in a tree. Offsets index the JavaScript string, and rows count from 0. */
export interface Cursor {
  readonly nodeType: string;
  readonly nodeIsNamed: boolean;
  readonly currentFieldName: string | null;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly startPosition: { readonly row: number };
  readonly endPosition: { readonly row: number };
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
  delete(): void;
}

/** Parses one language. Trees and cursors live in WebAssembly's memory until they are deleted. */
export interface TreeSitter {
  parse(text: string): { readonly rootNode: { readonly hasError: boolean }; walk(): Cursor; delete(): void };
}

interface Library {
  readonly Parser: { init(): Promise<void>; new (): TreeSitter & { setLanguage(language: unknown): void } };
  readonly Language: { load(wasm: Uint8Array): Promise<unknown> };
}

let library: Promise<Library> | undefined;

async function loadLibrary(): Promise<Library> {
  const loaded: Library = await import(LIBRARY);
  await loaded.Parser.init();
  return loaded;
}

/** Fetches the library and one grammar if need be, and loads them. */
export async function loadTreeSitter(grammar: string): Promise<TreeSitter> {
  const { Parser, Language } = await (library ??= loadLibrary());
  const home = OTHER_GRAMMARS[grammar] ?? MOST_GRAMMARS;
  // Importing the manifest makes Deno fetch the package, and runs none of its code.
  await import(`${home}/package.json`, { with: { type: "json" } });
  const wasm = import.meta.resolve(`${home}/${home === MOST_GRAMMARS ? "wasm/" : ""}tree-sitter-${grammar}.wasm`);
  const parser = new Parser();
  parser.setLanguage(await Language.load(await Deno.readFile(new URL(wasm))));
  return parser;
}
