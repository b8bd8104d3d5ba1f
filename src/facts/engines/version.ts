import type { FactEngine } from "../fact.ts";
import { Inconclusive } from "../kind.ts";
import { failureOf, type Launcher, type Run } from "./launcher.ts";

const SECONDS = 20;

/** Asks a program for its version. */
export async function identify(launcher: Launcher, name: string, question: Omit<Run, "seconds">): Promise<FactEngine> {
  const answer = await launcher.run({ ...question, seconds: SECONDS });
  const version = /\d+\.\d+(\.\d+)?/.exec(answer.stdout)?.[0];
  if (version) return { name, version };
  throw new Inconclusive(`${question.argv[0]} gave no version, and ${failureOf(answer, SECONDS)}: ${question.install}`);
}
