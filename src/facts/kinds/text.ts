import * as v from "../../host/libraries/valibot.ts";
import { counted } from "../../host/mod.ts";
import type { Span } from "../fact.ts";
import { type Context, defineKind, Inconclusive, type Judgement, type Kind, type Kinds } from "../kind.ts";
import { excerpt, lineSpan, type Query, scanLines } from "../line_search.ts";
import { lineMatcher, literalsOf, matchesAnything, regex } from "../regex.ts";
import { MANY } from "../search.ts";
import { shown } from "../shown.ts";
import { CHEAP, strengthOf } from "../strength.ts";

const SHORTEST_RESEMBLANCE = 4;

interface SpelledQuery extends Query {
  /** The part of a matching line that the claim spelled out. */
  spelled(line: string): string;
}

function lineKind(present: boolean): Kind {
  return defineKind({
    summary: `${present ? "a" : "no"} line is \`line\`, the white space around it aside`,
    params: { line: v.optional(v.pipe(v.string(), v.trim()), "") },
    asserts: ({ line }) => line !== "",
    judge({ line: wanted }, context) {
      if (/[\r\n]/.test(wanted)) throw new Inconclusive('"line" holds a line break: string_present can search for it');
      return search(context, present, wanted, {
        matches: (line) => line.trim() === wanted,
        resemblance: (line) => line.includes(wanted) ? wanted.length : sharedStart(line.trim(), wanted),
        spelled: () => wanted,
      });
    },
  });
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length >= Math.max(SHORTEST_RESEMBLANCE, b.length / 3) ? length : 0;
}

function regexKind(present: boolean): Kind {
  return defineKind({
    summary: `${present ? "a" : "no"} line matches the RE2 regular expression \`pattern\``,
    params: { pattern: v.optional(regex, "") },
    observable: present,
    asserts: ({ pattern }) => !matchesAnything(pattern),
    judge: ({ pattern }, context) =>
      search(context, present, pattern, {
        matches: lineMatcher(pattern),
        spelled: (line) => literalsOf(pattern).filter((literal) => line.includes(literal)).join(""),
      }),
  });
}

async function search(context: Context, present: boolean, wanted: string, query: SpelledQuery): Promise<Judgement> {
  const source = await context.subject();
  const { numbers, first, nearest, garbled } = await scanLines(source, query, context);
  const spanOf = (number: number): Span => lineSpan(source, number);
  if (!first) {
    if (garbled && /\P{ASCII}/u.test(wanted)) throw new Inconclusive("the file is neither UTF-8 nor UTF-16");
    const none = { holds: !present, actual: { count: 0 }, detail: "no line matches", strength: CHEAP };
    if (!present || !nearest) return none;
    const detail = `${none.detail}; the nearest is line ${nearest.number}: ${shown(nearest.text)}`;
    return { ...none, detail, actual: { count: 0, nearest: nearest.text }, reveals: [spanOf(nearest.number)] };
  }
  const spelled = query.spelled(first.text);
  const text = excerpt(first.text);
  const others = numbers.length > 1 ? `, and ${counted(numbers.length - 1, "other")}` : "";
  return {
    holds: present,
    actual: { count: numbers.length, line: first.number, text },
    detail: `line ${first.number}: ${shown(text)}${others}${numbers.length === MANY ? " or more" : ""}`,
    strength: strengthOf(spelled, numbers.length),
    about: numbers.map(spanOf),
    quote: spelled,
  };
}

/** Claims about the lines of a text. */
export const TEXT_KINDS: Kinds = {
  line_present: lineKind(true),
  line_absent: lineKind(false),
  regex_present: regexKind(true),
  regex_absent: regexKind(false),
};
