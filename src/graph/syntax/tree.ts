// Syntax trees as plain data, and ways to move in them.

import type { Dialect, Grammar } from "./dialects.ts";
import { type Kinds, kinds } from "./kinds.ts";

/** An inclusive range of lines, counted from 1. */
export interface Lines {
  readonly from: number;
  readonly to: number;
}

/** A node of a syntax tree. */
export interface Node extends Lines {
  /** The grammar's name for the node. Keywords and punctuation have none: their kind is "". */
  readonly kind: string;
  /** The part that the node plays in its parent, such as "condition". */
  readonly field: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly parent: Node | undefined;
  readonly children: readonly Node[];
}

/** A file that parsed. */
export interface Syntax {
  readonly text: string;
  readonly language: Grammar;
  readonly dialect: Dialect;
  readonly root: Node;
}

/** Parses a file. The result is undefined if its language has no grammar, or if it does not parse. */
export type Parser = (path: string, text: string) => Syntax | undefined;

export const isComment: Kinds = kinds("comment line_comment block_comment multiline_comment html_comment");

/** The nodes at or below `node` in the order of the text, without those at or below one that `enters` refuses. */
export function nodesIn(node: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  const visit = (each: Node): void => {
    if (!enters(each)) return;
    found.push(each);
    each.children.forEach(visit);
  };
  visit(node);
  return found;
}

/** The children that are neither keywords, punctuation nor comments. */
export function partsOf(node: Node | undefined): Node[] {
  return node?.children.filter((child) => child.kind !== "" && !isComment(child)) ?? [];
}

/** The first child that plays one of these parts. */
export function fieldOf(node: Node | undefined, ...fields: string[]): Node | undefined {
  return node?.children.find((child) => child.field !== undefined && fields.includes(child.field));
}

/** Whether a keyword or punctuation mark is among the node's children. */
export function hasToken(node: Node | undefined, token: string): boolean {
  return node?.children.some((child) => child.kind === "" && child.text === token) ?? false;
}

/** The nearest node above `node` that passes a test. */
export function above(node: Node, test: (node: Node) => boolean): Node | undefined {
  let each = node.parent;
  while (each !== undefined && !test(each)) each = each.parent;
  return each;
}

export function linesOf({ from, to }: Lines): Lines {
  return { from, to };
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
