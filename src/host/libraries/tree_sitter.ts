// Tree-sitter. Deno would fetch a package for an `import type` too, so the little that Assay uses is declared here.

import { importBindings, readWasm } from "./tree_sitter_parts.ts";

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
  readonly Parser: {
    init(options: { wasmBinary: Uint8Array }): Promise<void>;
    new (): TreeSitter & { setLanguage(language: unknown): void };
  };
  readonly Language: { load(wasm: Uint8Array): Promise<unknown> };
}

let library: Promise<Library> | undefined;

async function loadLibrary(): Promise<Library> {
  const loaded = await importBindings() as Library;
  await loaded.Parser.init({ wasmBinary: await readWasm("runtime") });
  return loaded;
}

/** Fetches the library and one grammar if need be, and loads them. */
export async function loadTreeSitter(grammar: string): Promise<TreeSitter> {
  const { Parser, Language } = await (library ??= loadLibrary());
  const parser = new Parser();
  parser.setLanguage(await Language.load(await readWasm(grammar)));
  return parser;
}
