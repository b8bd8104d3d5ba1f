import { AssayError, Refusal } from "../../host/mod.ts";
import { findClaim, type History, shortId } from "../../ledger/mod.ts";
import { type Envelope, envelopesOf } from "../attestations/dsse.ts";
import { statementOf } from "../attestations/statement.ts";
import type { Situation } from "../case.ts";
import { badNewsIn } from "../evidence/bad_news.ts";
import { isPartlyFresh } from "../evidence/freshness.ts";
import { openProject } from "../io/project.ts";
import { caseOf, openSession } from "../io/session.ts";
import { ATTESTORS, signerFor, type SignerOptions } from "../io/signer.ts";
import { detailOf } from "./claims.ts";
import type { GateOptions } from "./gate.ts";

/** What to export, and who signs it. */
export interface ExportOptions extends SignerOptions, GateOptions {
  /** The claims, by any unique start of their ids. By default, each `tests-pass` claim that has a fresh subject. */
  readonly ids?: readonly string[];
}

/** Claims in a form that other tools can verify. */
export interface ExportReport {
  /** Null if there was nothing to sign. */
  readonly signer: { readonly name: string; readonly key: string } | null;
  /** One for each claim. */
  readonly envelopes: readonly Envelope[];
}

/**
 * Restates claims as in-toto Statements, and signs each in a DSSE envelope. The ledger is left as it is.
 *
 * @example
 * ```ts
 * import { exportClaims, prove } from "@assay/cli";
 *
 * const { runs } = await prove({ as: "agent" });
 * const { envelopes } = await exportClaims({ ids: [runs[0]!.claim!], as: "ada" });
 * console.log(envelopes[0]?.payloadType); // application/vnd.in-toto+json
 * ```
 */
export async function exportClaims(options: ExportOptions = {}): Promise<ExportReport> {
  const session = await openSession(await openProject(options), { runners: options.trust });
  const situation = caseOf(session);
  // A damaged or missing ledger file may hold the very entry that refutes a claim.
  const [problem] = situation.ledger.problems;
  if (problem) throw new Refusal(`Cannot vouch for a ledger that is not sound: ${problem.message}`, problem.fix);

  const news = badNewsIn(situation);
  const statements = chosen(situation, options.ids ?? []).map((history) => {
    const { claim } = history;
    const detail = detailOf(situation, news, history);
    if (!detail.run) {
      throw new AssayError(
        `Claim ${shortId(claim.id)} ran nothing, so it is no test result`,
        "name a claim of a check",
      );
    }
    const lost = situation.ledger.damagedListOf(claim);
    if (lost) {
      throw new Refusal(
        `${lost}, a list of claim ${shortId(claim.id)}, is missing or damaged`,
        "restore .assay/ from git",
      );
    }
    const { failures, rulings } = news.against(claim);
    return statementOf(detail, detail.run, failures.length + rulings.length > 0);
  });
  if (statements.length === 0) return { signer: null, envelopes: [] };
  const signer = await signerFor(session, options, ATTESTORS);
  return { signer: { name: signer.name, key: signer.key }, envelopes: await envelopesOf(statements, signer) };
}

function chosen({ change, ledger }: Situation, ids: readonly string[]): History[] {
  if (ids.length > 0) return [...new Set(ids.map((id) => findClaim(ledger, id)))];
  return [...ledger.histories.values()].filter(({ claim, status }) =>
    claim.predicate === "tests-pass" && claim.run && !claim.tree && status !== "superseded" &&
    isPartlyFresh(change, claim)
  );
}
