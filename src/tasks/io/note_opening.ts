// Notes, at a declaration, what the task has yet to bring.

import { checkFactsOn } from "../../facts/commands/check.ts";
import { changeStatementOf, type FactClaim, filesWriting, titleIn } from "../../facts/mod.ts";
import { baseTip, type Session } from "../../gate/io/mod.ts";
import { testChecksOf } from "../../gate/mod.ts";
import { sortedSet } from "../../host/mod.ts";
import { filesMatching } from "../commands/project_coverage.ts";
import type { Condition, Contract } from "../contract.ts";
import { isContractFile } from "../contract_schema.ts";
import type { Baseline } from "../lineage.ts";
import { type Awaited, hashOfMatches, type Opening } from "../opening.ts";

/** How the base stands towards a contract. */
export async function openingOf(session: Session, contract: Contract, baseline: Baseline): Promise<Opening> {
  const { impact, after: { snapshot } } = session.change;
  const tip = await baseTip(session);
  const changeOf = (paths: readonly string[]): Awaited => ({ paths, hash: hashOfMatches(tip, paths) });
  const goals: Awaited[] = [];
  for (const condition of contract.postconditions.filter(({ when }) => !when)) {
    const paths = await filesToChange(condition, session);
    goals.push(...paths.length > 0 ? [changeOf(paths)] : testToWrite(condition, session));
  }
  // The contract's own file may reach the base along with its declaration.
  const own = impact.changedFiles.filter((path) => isContractFile(path, snapshot)).map((path) => `!${path}`);
  return {
    base: session.base.tip,
    goals,
    scope: changeOf([...contract.subjects ?? ["."], ...own]),
    ignored: sortedSet(Object.values(baseline).flatMap(Object.keys)).filter((path) => !snapshot.files.has(path)),
  };
}

/** Files of which one must change, or come to be, before a condition can hold. */
async function filesToChange(condition: Condition, session: Session): Promise<readonly string[]> {
  if (condition.kind === "changed") return condition.paths;
  if (condition.kind === "fact") return await filesAgainst(condition.claim, session);
  const wanted = condition.kind === "exists" ? condition.paths : "path" in condition ? [condition.path] : [];
  return filesMatching(session, wanted).length === 0 ? wanted : [];
}

async function filesAgainst(claim: FactClaim, { repo, change }: Session): Promise<string[]> {
  if (changeStatementOf(claim) || claim.path === undefined) return [];
  const scope = { cwd: repo.root, confineTo: repo.root };
  const { results, receipt: { inputs } } = await checkFactsOn({ graph: () => change.after }, [claim], scope);
  const isFalse = results[0]!.verdict === "REFUTED" || inputs.some(({ type }) => type === "missing");
  const restsOnFiles = inputs.every(({ type }) => type === "file" || type === "missing");
  return isFalse && restsOnFiles ? inputs.map(({ path }) => path.replaceAll("\\", "/")) : [];
}

function testToWrite(condition: Condition, { change }: Session): Awaited[] {
  const test = condition.kind === "fact" ? changeStatementOf(condition.claim)?.test : undefined;
  if (!test || filesWriting(test, change.before).length > 0) return [];
  const listed = testChecksOf(change).flatMap(({ tests = ["**"] }) => tests).filter((glob) => !glob.startsWith("!"));
  // A contract's own file has the title too.
  return [{ paths: test.file ? [test.file] : [...listed, "!**/*.{json,jsonc,md}"], title: titleIn(test) }];
}
