import { exportClaims } from "../../gate/commands/export.ts";
import { saveOutput } from "../../gate/io/mod.ts";
import { counted } from "../../host/mod.ts";
import { noteLines, paragraphs, safe } from "../../render/style.ts";
import { command } from "../command.ts";
import { printLine } from "../terminal.ts";
import { TRUST_FLAG, trustedKeys } from "../trust.ts";

export default command({
  usage: "[ID…] [--out FILE]",
  about: "Prints one envelope a line. With no id, it takes each tests-pass claim that has a fresh subject.",
  example: "assay export --as ada --out /tmp/tests.intoto.jsonl",
  arity: [0, Infinity],
  flags: { out: { value: "FILE", help: "write them to FILE" }, trust: TRUST_FLAG },
  async run(call) {
    const { args, flags: { out, trust }, shared } = call;
    const report = await exportClaims({ ...shared, ids: args, trust: trustedKeys(trust, call) });
    const lines = report.envelopes.map((envelope) => JSON.stringify(envelope));
    if (!report.signer) printLine(Deno.stderr, "note: no claim about tests is fresh: `assay prove` makes them");
    if (out === undefined) return { json: report, text: () => lines.join("\n") };
    const notes = await saveOutput(call.path(out), lines.map((line) => `${line}\n`).join(""), shared.cwd);
    const done = `Wrote ${counted(lines.length, "envelope")} to ${out}`;
    const signed = report.signer ? `, signed by ${report.signer.name}` : "";
    return { json: report, text: (style) => paragraphs(safe(done + signed), noteLines(notes, style)) };
  },
});
