import { AssayError } from "../error.ts";
import { type JsonNode, type ParseError, parseTree, printParseErrorCode } from "../libraries/jsonc.ts";

/** The way to a value inside a document. */
export type KeyPath = readonly (string | number)[];

/** Parses JSON with comments and trailing commas into a tree that knows its offsets. */
export function jsoncTree(text: string, source: string): JsonNode {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return tree;
  } catch (error) {
    throw error instanceof RangeError ? new AssayError(`${source} is nested too deeply`, "flatten it") : error;
  }
  const { error, offset } = errors[0]!;
  const what = text.trim() === "" ? "it is empty" : printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  throw new AssayError(
    `${source}, line ${lineAt(text, offset)}: this is not valid JSON (${what})`,
    /^<{7} /m.test(text) ? "resolve the merge conflict in it" : "look for a missing comma, quote or bracket there",
  );
}

/** Reads another tool's JSON configuration. Undefined if it does not parse. */
export function tryJsonc(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    try {
      return valueOf(jsoncTree(text, "text"));
    } catch {
      return undefined;
    }
  }
}

/** What `JSON.parse` would give. The library's own objects lack a prototype, or take one from a key `__proto__`. */
export function valueOf(node: JsonNode): unknown {
  if (node.type === "array") return node.children!.map(valueOf);
  if (node.type !== "object") return node.value;
  return Object.fromEntries(childrenOf(node).map(([key, child]) => [key, valueOf(child)]));
}

/** The value at a key path, or the nearest one above it that exists. */
export function nodeAt(tree: JsonNode, path: KeyPath): JsonNode {
  let node = tree;
  for (const key of path) {
    const child = childrenOf(node).find(([name]) => name === key)?.[1];
    if (!child) break;
    node = child;
  }
  return node;
}

/** The members of an object or the elements of an array, in the order written. */
export function childrenOf({ type, children = [] }: JsonNode): [key: string | number, value: JsonNode][] {
  return type === "array"
    ? [...children.entries()]
    : children.map(({ children: pair }) => [pair![0]!.value, pair![1]!]);
}

/** The number of the line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
