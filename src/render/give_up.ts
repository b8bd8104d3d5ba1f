import type { GiveUpReport } from "../agents/commands/give_up.ts";
import { shortId } from "../ledger/mod.ts";
import { nextLine, paragraphs, type Style } from "./style.ts";

/** What giving up has done. */
export function giveUpText({ record }: GiveUpReport, style: Style): string {
  return paragraphs(
    `Recorded ${shortId(record)}. The gate stays shut, and shows your reason.`,
    nextLine("tell a person what is left to do; commit .assay/ with the change, so that they see it", style),
  );
}
