import type { ClaimBody, Ledger, Signer } from "../../ledger/mod.ts";
import { badNewsIn } from "../evidence/bad_news.ts";
import { caseOf, type Session } from "./session.ts";

/** A refutation takes a human, and a human's own claim is that person's word on it. */
export function withOverrides(session: Session, ledger: Ledger, signer: Signer, claim: ClaimBody): ClaimBody {
  if (!signer.roles.includes("human")) return claim;
  const refuted = badNewsIn(caseOf(session, ledger)).against(claim).rulings.filter(({ status }) =>
    status === "refuted"
  );
  return refuted.length > 0 ? { ...claim, overrides: refuted.map((history) => history.claim.id) } : claim;
}
