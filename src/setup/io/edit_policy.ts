// Edits of the working tree's assay.json that keep its comments and its layout.

import { parsePolicy, POLICY_FILE } from "../../gate/mod.ts";
import { writeAtomically } from "../../host/disk/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { applyEdits, modify } from "../../host/libraries/jsonc.ts";
import { join } from "../../host/libraries/os_path.ts";
import { encodeText } from "../../host/mod.ts";
import type { KeyPath } from "../../host/parsing/mod.ts";

/** A list of strings on lines of their own, as the editor lays out what it touches. */
const SPREAD_LIST = /(?<="(?:roles|paths|approvers|effects)": )\[(?:\s*"(?:\\.|[^"\\])*",?)+\s*\]/g;

/** A policy's text with one value set or, for undefined, removed. */
export function withValue(text: string, path: KeyPath, value: unknown): string {
  return edited(text, path, value, false);
}

/** A policy's text with a value put into a list, at the position that the path ends in. */
export function withInserted(text: string, path: KeyPath, value: unknown): string {
  return edited(text, path, value, true);
}

/** Writes a policy, unless it is not valid, as with one key under two names. */
export async function savePolicy({ root }: Repository, text: string): Promise<void> {
  parsePolicy(text);
  await writeAtomically(join(root, POLICY_FILE), encodeText(text));
}

function edited(text: string, path: KeyPath, value: unknown, isArrayInsertion: boolean): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  const onOneLine = (list: string): string => `[${list.match(/"(?:\\.|[^"\\])*"/g)!.join(", ")}]`;
  const edits = modify(text, [...path], value, { formattingOptions, isArrayInsertion });
  return applyEdits(text, edits.map((edit) => ({ ...edit, content: edit.content.replace(SPREAD_LIST, onOneLine) })));
}
