import { parserFor } from "../../graph/syntax/io/mod.ts";
import type { Change } from "../change/change.ts";

/** The change, able to parse its files. Only review by evidence reads syntax, so under any other no grammar is loaded. */
export async function withGrammars(change: Change): Promise<Change> {
  if (change.policy.review !== "evidence") return change;
  return { ...change, parse: await parserFor(change.impact.changedFiles) };
}
