// Loads grammars, and copies their trees out of WebAssembly's memory.

import { type Cursor, loadTreeSitter, type TreeSitter } from "../../../host/libraries/tree_sitter.ts";
import { DIALECTS, type Grammar, grammarsOf } from "../dialects.ts";
import { respelled } from "../respelling.ts";
import type { Node, Parser, Syntax } from "../tree.ts";

/** Trees are walked by recursion, so one that is deeper than this counts as not parsed. */
const MAX_DEPTH = 500;
/** Several readers ask for the same two versions of a file, so the latest trees are kept. */
const REMEMBERED = 16;

const loading = new Map<Grammar, Promise<TreeSitter>>();

/** Loads the grammars that these paths need, and no others. */
export async function parserFor(paths: Iterable<string>): Promise<Parser> {
  const parsers = new Map<Grammar, TreeSitter>();
  for (const grammar of new Set([...paths].flatMap(grammarsOf))) {
    const parser = loading.get(grammar) ?? loadTreeSitter(grammar);
    loading.set(grammar, parser);
    parsers.set(grammar, await parser);
  }
  const recent: { path: string; text: string; syntax: Syntax | undefined }[] = [];
  return (path, text) => {
    const known = recent.find((each) => each.path === path && each.text === text);
    if (known) return known.syntax;
    const syntax = parseWith(parsers, path, text);
    if (recent.push({ path, text, syntax }) > REMEMBERED) recent.shift();
    return syntax;
  };
}

function parseWith(parsers: ReadonlyMap<Grammar, TreeSitter>, path: string, text: string): Syntax | undefined {
  for (const language of grammarsOf(path)) {
    const parser = parsers.get(language);
    const root = parser && (parse(parser, text) ?? parseRespelled(parser, language, text));
    if (root !== undefined) return { text, language, dialect: DIALECTS[language], root };
  }
  return undefined;
}

function parseRespelled(parser: TreeSitter, language: Grammar, text: string): Node | undefined {
  const respelling = language === "typescript" || language === "tsx" ? respelled(text) : undefined;
  const root = respelling && parse(parser, text, respelling.text);
  return root && respelling.isFaithful(root) ? root : undefined;
}

function parse(parser: TreeSitter, text: string, shown = text): Node | undefined {
  const tree = parser.parse(shown);
  const cursor = tree.walk();
  try {
    return tree.rootNode.hasError ? undefined : copy(cursor, text, undefined, 0);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copy(cursor: Cursor, source: string, parent: Node | undefined, depth: number): Node | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const [start, end] = [cursor.startIndex, cursor.endIndex];
  const text = source.slice(start, end);
  const children: Node[] = [];
  const node: Node = {
    kind: cursor.nodeIsNamed ? cursor.nodeType : "",
    field: cursor.currentFieldName ?? undefined,
    start,
    end,
    from: cursor.startPosition.row + 1,
    to: cursor.endPosition.row + (text.endsWith("\n") ? 0 : 1),
    text,
    parent,
    children,
  };
  if (!cursor.gotoFirstChild()) return node;
  do {
    const child = copy(cursor, source, node, depth + 1);
    if (child === undefined) return undefined;
    children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}
