import type { Change } from "../../gate/mod.ts";
import { decodeText, encodeText, treeMatcher, VERSION } from "../../host/mod.ts";
import type { Observation, TestResult } from "../../ledger/mod.ts";
import { blake3, type Snapshot } from "../../snapshot/mod.ts";
import { findSecrets, type SecretFinding } from "../../host/secrets/mod.ts";

/** Scans what a change did to some modules. A secret that the base already had is not this change's doing. */
export async function scanForSecrets(
  { before, after, impact, policy }: Change,
  modules: readonly string[],
): Promise<{ seen: Observation; findings: TestResult[] }> {
  const started = performance.now();
  const allowed = treeMatcher(policy.allowSecretsIn);
  const paths = impact.changedFiles.filter((path) => modules.includes(after.moduleOf(path)) && !allowed(path));
  const found = await secretsIn(after.snapshot, paths);
  const known = found.length > 0
    ? await secretsIn(before.snapshot, impact.changedFiles.filter((path) => !allowed(path)))
    : [];
  const findings = found
    .filter(({ fingerprint }) => !known.some((old) => old.fingerprint === fingerprint))
    .map(({ path, line, rule, preview }): TestResult => ({
      id: `${path}:${line} ${rule} (${preview})`,
      file: path,
      outcome: "failed",
    }));
  const report = encodeText(findings.map(({ id }) => `${id}\n`).join(""));
  const seen = {
    exitCode: findings.length > 0 ? 1 : 0,
    durationMs: Math.round(performance.now() - started),
    output: { hash: blake3(report), size: report.length, tail: "" },
    tools: { assay: VERSION },
  };
  return { seen, findings };
}

async function secretsIn(snapshot: Snapshot, paths: readonly string[]): Promise<(SecretFinding & { path: string })[]> {
  const findings = [];
  for (const path of paths) {
    const content = snapshot.read(path);
    for (const finding of content ? await findSecrets(path, decodeText(content)) : []) {
      findings.push({ ...finding, path });
    }
  }
  return findings;
}
