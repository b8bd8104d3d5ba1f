// Reads what a claimant was told: an earlier report or receipt, a list of claims, a hand-off, or any other text.

import { AssayError, isRecord } from "../host/mod.ts";
import { tryJsonc } from "../host/parsing/mod.ts";
import { readClaim } from "./claims.ts";
import type { Span } from "./fact.ts";
import { judgeClaims, type JudgeSetup } from "./judge.ts";
import type { Told } from "./weigh.ts";

const MAX_BRACES = 20;
const NOTHING_TOLD: Told = { spans: [], text: "" };

/** What these texts give away. The claims in them are judged, since that shows which bytes and values they cover. */
export async function toldBy(texts: readonly string[], setup: JudgeSetup): Promise<Told> {
  const values = texts.flatMap((text) => tryJsonc(text) ?? text.split("\n").map(jsonInLine));
  const spans: Span[] = [];
  for (const record of recordsIn(values)) {
    const isResult = Array.isArray(record.revealed);
    for (const span of isResult ? (record.revealed as unknown[]).filter(isSpan) : await spansOf(record, setup)) {
      spans.push(span);
    }
  }
  return { spans, text: texts.join("\n") };
}

/** The first object in a line, as a hand-off writes each claim. */
function jsonInLine(line: string): unknown {
  const rest = line.slice(line.indexOf("{"));
  if (rest[0] !== "{") return undefined;
  return rest.matchAll(/\}/g).take(MAX_BRACES).map(({ index }) => tryJsonc(rest.slice(0, index + 1))).find(Boolean);
}

/** Every object with a `kind`, at any depth. */
function* recordsIn(values: unknown[]): Generator<Record<string, unknown>> {
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    if (isRecord(value) && typeof value.kind === "string") yield value;
    else for (const child of Object.values(value)) values.push(child);
  }
}

function isSpan(value: unknown): value is Span {
  return Array.isArray(value) && value.map((part) => typeof part).join() === "string,number,number";
}

async function spansOf(record: Record<string, unknown>, setup: JudgeSetup): Promise<readonly Span[]> {
  try {
    const [result] = await judgeClaims([readClaim({ ...record, depends_on: undefined }, 0)], setup, NOTHING_TOLD);
    return result!.revealed;
  } catch (error) {
    if (error instanceof AssayError) return [];
    throw error;
  }
}
