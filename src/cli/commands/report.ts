import { report } from "../../library/report.ts";
import { saveOutput } from "../../gate/io/mod.ts";
import { reportHtml } from "../../render/report/page.ts";
import { noteLines, paragraphs, safe } from "../../render/style.ts";
import { command } from "../command.ts";
import { TRUST_FLAG, trustedKeys } from "../trust.ts";

export default command({
  usage: "[--out FILE]",
  about: "The page works offline and runs no script. It goes to standard output or, on a terminal, to a temporary\n" +
    "file. The exit code is 0 whatever the verdict: `assay gate` decides.",
  example: "assay report --out /tmp/report.html",
  flags: { out: { value: "FILE", help: "write it to FILE (needs --allow-write)" }, trust: TRUST_FLAG },
  async run(call) {
    const found = await report({ ...call.shared, trust: trustedKeys(call.flags.trust, call) });
    const { out } = call.flags;
    if (out === undefined) {
      return {
        json: found,
        text: () => Deno.stdout.isTerminal() ? inTemporaryFile(reportHtml(found)) : reportHtml(found),
      };
    }
    const notes = await saveOutput(call.path(out), reportHtml(found), call.shared.cwd);
    return { json: found, text: (style) => paragraphs(`Wrote ${safe(out)}`, noteLines(notes, style)) };
  },
});

function inTemporaryFile(page: string): string {
  const path = Deno.makeTempFileSync({ prefix: "assay-report-", suffix: ".html" });
  Deno.writeTextFileSync(path, page);
  return `Wrote ${path}`;
}
