// Rust keeps tests inside source files. To run the base's tests on new code, the two are spliced together.

import {
  depthChange,
  DOUBLE_QUOTED,
  lexer,
  LINE_COMMENT,
  NESTED_COMMENT,
  reads,
  SINGLE_QUOTED,
  type Token,
  tokenAt,
} from "../../graph/mod.ts";
import type { Lines } from "../../graph/syntax/mod.ts";
import { decodeText } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";

/** A test function, or an item under `#[cfg(test)]`, with its attributes and doc comments. */
interface TestItem {
  /** The inline modules around it, as in "::a::b". */
  readonly module: string;
  /** Its module, kind and name. */
  readonly key: string;
  /** Its tokens, so that layout and comments do not count. */
  readonly code: string;
  readonly start: number;
  readonly end: number;
}

interface Outline {
  readonly text: string;
  readonly items: readonly TestItem[];
  /** Where each module's body ends. */
  readonly ends: ReadonlyMap<string, number>;
}

const lex = lexer([
  // A doc comment is an attribute: left behind, it would belong to the next item.
  { ...LINE_COMMENT, kind: "string", open: /\/\/\/(?!\/)/ },
  LINE_COMMENT,
  NESTED_COMMENT,
  { kind: "string", open: /[bc]?r#{0,255}"/, close: (opening) => `"${opening.replace(/[^#]/g, "")}` },
  { ...DOUBLE_QUOTED, oneLine: false },
  { ...SINGLE_QUOTED, open: /'(?=\\|[^']'|[\ud800-\udbff].')/ },
]);

const TEST_ATTRIBUTE = /^(\w+::)*(\w*test|test_\w+|quickcheck)(\(|$)/;
const TEST_ONLY = /^cfg\((test\)|all\(([^()]|\([^()]*\))*?\btest[,)])/;
const MAX_NESTING = 32;

/** Of these files, those whose inline tests differ between two snapshots: each as it is now, with the tests it had. */
export function withFormerTests(was: Snapshot, now: Snapshot, paths: readonly string[]): Map<string, string> {
  return new Map(paths.flatMap((path) => {
    const [before, after] = path.endsWith(".rs") ? [outlineAt(was, path), outlineAt(now, path)] : [];
    return before && after && codeOf(before) !== codeOf(after) ? [[path, splice(before, after)]] : [];
  }));
}

/** The lines of a file that belong to the tests inside it. */
export function inlineTestLines(path: string, text: string): Lines[] {
  const outline = path.endsWith(".rs") ? outlineIn(text) : undefined;
  const lineAt = (offset: number): number => outline!.text.slice(0, offset).split("\n").length;
  return outline?.items.map(({ start, end }) => ({ from: lineAt(start), to: lineAt(end) })) ?? [];
}

function codeOf({ items }: Outline): string {
  return items.map(({ module, code }) => `${module} ${code}`).sort().join("\n");
}

/** An item takes the place of its namesake, since the order of macros matters. Any other goes last in its module. */
function splice(before: Outline, after: Outline): string {
  const former = Map.groupBy(before.items, ({ key }) => key);
  const textOf = (item: TestItem | undefined): string => item ? before.text.slice(item.start, item.end) : "";
  const replaced = after.items.map(({ key, start, end }) => ({ start, end, text: textOf(former.get(key)?.shift()) }));
  const restored = [...former.values()].flat().flatMap((item) => {
    const end = after.ends.get(item.module);
    return end === undefined ? [] : { start: end, end, text: `\n${textOf(item)}\n` };
  });
  const edits = [...replaced, ...restored].sort((a, b) => a.start - b.start);
  const parts = edits.map(({ start, text }, at) => after.text.slice(edits[at - 1]?.end ?? 0, start) + text);
  return parts.join("") + after.text.slice(edits.at(-1)?.end ?? 0);
}

function outlineAt(snapshot: Snapshot, path: string): Outline | undefined {
  const bytes = snapshot.files.get(path)?.kind === "link" ? undefined : snapshot.read(path);
  return bytes && outlineIn(decodeText(bytes));
}

function outlineIn(source: string): Outline | undefined {
  const text = source.replace(/\r\n?/g, "\n");
  const { tokens, cutShort } = lex(text);
  return cutShort ? undefined : outlineOf(text, tokens);
}

function outlineOf(text: string, tokens: readonly Token[]): Outline {
  const lineStarts = [0, ...text.matchAll(/\n/g).map(({ index }) => index + 1)];
  const offsetOf = (at: number): number => lineStarts[tokenAt(tokens, at).line - 1]! + tokenAt(tokens, at).column;
  const isDoc = (at: number): boolean => text.startsWith("///", offsetOf(at));
  const items: TestItem[] = [];
  const ends = new Map([["", text.length]]);

  const readItems = (from: number, to: number, module: string, nesting: number): void => {
    for (let at = from; at < to;) {
      const first = at;
      let forTests = false;
      for (; at < to && (isDoc(at) || reads(tokens, at, "#", "[")); at++) {
        if (isDoc(at)) continue;
        const close = closeOf(tokens, at + 1);
        const attribute = tokens.slice(at + 2, close).map(({ text }) => text).join("");
        forTests ||= TEST_ATTRIBUTE.test(attribute) || TEST_ONLY.test(attribute);
        at = close;
      }
      const last = Math.min(lastOfItem(tokens, at), to - 1);
      const words = tokens.slice(at, last + 1).map(({ text }) => text);
      const head = words.slice(0, words.findIndex((word) => /^[{;=]$/.test(word)));
      if (forTests) {
        const own = tokens.slice(first, last + 1).filter((_, index) => !isDoc(first + index));
        const code = JSON.stringify(own.map(({ text, value }) => text + value));
        items.push({
          module,
          key: `${module} ${head.join(" ")}`,
          code,
          start: offsetOf(first),
          end: offsetOf(last) + 1,
        });
      } else if (head.at(-2) === "mod" && words[head.length] === "{" && nesting < MAX_NESTING) {
        const inner = `${module}::${head.at(-1)}`;
        ends.set(inner, offsetOf(last));
        readItems(at + head.length + 1, last, inner, nesting + 1);
      }
      at = last + 1;
    }
  };
  readItems(0, tokens.length, "", 0);
  return { text, items, ends };
}

/** An item ends at a semicolon, or at the end of a body that no semicolon belongs to. */
function lastOfItem(tokens: readonly Token[], first: number): number {
  if (reads(tokens, first, "#", "!")) return closeOf(tokens, first + 2);
  let isValue = false;
  let isFunction = false;
  for (let at = first; at < tokens.length; at++) {
    const { text } = tokenAt(tokens, at);
    // The `=` of `impl Iterator<Item = u8>` starts no value.
    isFunction ||= !isValue && /^(fn|impl|struct|enum|trait)$/.test(text) && !reads(tokens, at + 1, "(");
    isValue ||= text === "=" && !isFunction;
    if (depthChange(tokenAt(tokens, at)) > 0) at = closeOf(tokens, at);
    if (text === ";" || (text === "{" && !isValue && !reads(tokens, at + 1, ";"))) return at;
  }
  return tokens.length - 1;
}

function closeOf(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let at = open; at < tokens.length; at++) if ((depth += depthChange(tokenAt(tokens, at))) <= 0) return at;
  return tokens.length - 1;
}
