// Valid TypeScript that its grammar refuses is respelled for the parser, character for character, so that each node
// keeps its place and takes its text from the file itself. An error in a tree is never tolerated: recovery swallows the
// code that follows it.

import { kinds } from "./kinds.ts";
import { isComment, type Node } from "./tree.ts";

/** Characters that the parser is shown in place of as many of the file's. */
interface Patch {
  readonly start: number;
  readonly text: string;
  /** Whether the node that holds the patch is what the patch took it for. */
  readonly fits: (node: Node) => boolean;
}

/** Another spelling of a file. */
export interface Respelling {
  readonly text: string;
  /** Whether each patch fell within a type, a comment or a string, so that the tree is true to the code that runs. */
  isFaithful(root: Node): boolean;
}

const isMemberList = kinds("interface_body object_type");
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
/** The blank before a `<` that starts a line, after what could be the end of a type. */
const BEFORE_OVERLOAD = /[ \t](?=<)(?<=([\w\])}'"`]|[^=]>)\s*\n[ \t]+)/g;
const TYPE_OF_STAR = /(?<=^export )type(?= \*)/gm;

/** Ends the signature before a generic overload with a semicolon, and reads `export type *` as `export *`. */
export function respelled(source: string): Respelling | undefined {
  const code = source.replace(COMMENT, (comment) => comment.replace(/./g, " "));
  const patchesAt = (pattern: RegExp, text: string, fits: Patch["fits"]): Patch[] =>
    [...code.matchAll(pattern)].map(({ index }) => ({ start: index, text, fits }));
  const patches = [
    ...patchesAt(BEFORE_OVERLOAD, ";", (node) => node.kind === "" && isMemberList(node.parent)),
    ...patchesAt(TYPE_OF_STAR, "    ", (node) => node.kind === "export_statement"),
  ];
  if (patches.length === 0) return undefined;
  const units = source.split("");
  for (const { start, text } of patches) units.splice(start, text.length, ...text);
  return {
    text: units.join(""),
    isFaithful: (root) =>
      patches.every(({ start, fits }) => {
        const node = nodeAt(root, start);
        return fits(node) || isComment(node) || node.kind === "string_fragment";
      }),
  };
}

function nodeAt(node: Node, offset: number): Node {
  const child = node.children.find(({ start, end }) => start <= offset && offset < end);
  return child ? nodeAt(child, offset) : node;
}
