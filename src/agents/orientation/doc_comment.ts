// The comment with which a file describes itself or its package. One that documents a declaration is not that.

import { extensionOf } from "../../host/mod.ts";

/** The text of each comment at the top of a file that speaks for all of it, without the comment's marks. */
export function fileComments(path: string, head: string): string[] {
  switch (extensionOf(path)) {
    case ".py":
    case ".pyi":
      return /^(?:[ \t]*(?:#.*)?\n)*[ru]?("""|''')([^]*?)(?:\1|$)/.exec(head)?.slice(2) ?? [];
    case ".rs":
      return [head.match(/^\/\/!.*/gm)?.map((line) => line.slice(4)).join("\n") ?? ""];
    case ".go":
      return leadingComments(head).map(({ text }) => text).filter((text) => /^\s*(Package|Command) /.test(text));
    case ".rb":
      return /((?:^#.*\n)+)module /m.exec(head)?.slice(1).map((text) => text.replace(/^# ?/gm, "")) ?? [];
    case ".java":
      return path.endsWith("package-info.java") ? leadingComments(head).map(({ text }) => text) : [];
    default:
      return leadingComments(head).filter(speaksForFile).map(({ text }) => text.replace(FILE_TAG, ""));
  }
}

const FILE_TAG = /[@\\](module\b.*|packageDocumentation\b|(file(overview)?|brief)\b ?)/g;

interface Comment {
  readonly text: string;
  readonly isBlock: boolean;
  /** Whether an empty line, or the file's end, parts it from the code. */
  readonly standsAlone: boolean;
}

function leadingComments(head: string): Comment[] {
  const found = head.replace(/^#!.*/, "").matchAll(/\s*(?:\/\*[*!]?([^]*?)(?:\*\/\n?|$)|((?:\/\/.*\n)+))/gy);
  return [...found].map(({ 0: whole, 1: block, 2: lines, index, input }) => ({
    text: block?.replace(/^[ \t]*\*? ?/gm, "") ?? lines!.replace(/^\/\/+ ?/gm, ""),
    isBlock: block !== undefined,
    standsAlone: (input[index + whole.length] ?? "\n") === "\n",
  }));
}

function speaksForFile({ text, isBlock, standsAlone }: Comment): boolean {
  return text.search(FILE_TAG) >= 0 || (isBlock && standsAlone);
}
