import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import { Journal } from "../../ledger/io/mod.ts";
import { findClaim, moveOn, type Status } from "../../ledger/mod.ts";
import { openProject } from "../io/project.ts";
import { ATTESTORS, signerFor, type SignerOptions } from "../io/signer.ts";

/** How to answer a counter. */
export interface RespondOptions extends SignerOptions {
  /** The claim's id, or any unique start of it. */
  readonly id: string;
  /** `accept-finding` withdraws the claim. `contest` hands it back to the reviewer. */
  readonly response: "accept-finding" | "contest";
  /** For a contest: the harm that following the finding would do. */
  readonly reason?: string;
}

/**
 * Answers a counter, as the claim's attestor.
 *
 * @example
 * ```ts
 * import { prove, respond, review } from "@assay/cli";
 *
 * const { runs } = await prove({ as: "agent" });
 * const id = runs[0]!.claim!;
 * await review({ id, verdict: "counter", reason: "an empty name is not tried", as: "critic" });
 * const { status } = await respond({ id, response: "contest", reason: "names are never empty", as: "agent" });
 * console.log(status); // contested
 * ```
 */
export async function respond(options: RespondOptions): Promise<{ claim: string; status: Status }> {
  const move = conform(oneOf(["accept-finding", "contest"]), options.response, complainAbout("response"));
  const project = await openProject(options);
  const signer = await signerFor(project, options, ATTESTORS);
  const journal = await Journal.open(project);
  await journal.append(signer, (ledger) => (
    { bodies: [{ type: "response", move, ...moveOn(findClaim(ledger, options.id), move, signer, options.reason) }] }
  ));
  const { claim, status } = findClaim(journal.ledger, options.id);
  return { claim: claim.id, status };
}
