import { decodeText, encodeText } from "../../src/host/text.ts";
import { goTranscriber } from "../../src/prove/readable_output.ts";
import type { ReportFormat } from "../../src/gate/policy/check.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { observeIn, script } from "./run_support.ts";
import { RECORDED } from "./runners_samples.ts";

async function shownFor(runner: string, report: ReportFormat, code: string, ...args: string[]) {
  await using repo = await TempRepo.create();
  let shown = "";
  const onOutput = (chunk: Uint8Array) => void (shown += decodeText(chunk));
  await observeIn(repo, script(code, `${RECORDED}/${runner}/1.txt`, ...args), { report }, { onOutput });
  return shown;
}

Deno.test("a Go failure is shown as go test would show it", async () => {
  const shown = await shownFor("go", "go-json", "console.log(Deno.readTextFileSync(Deno.args.at(-1)))");
  assert.match(shown, /cart_test.go:3: wrong\n--- FAIL: TestRounds/);
  assert.doesNotMatch(shown, /"Action"|=== RUN|--- PASS/);
});

Deno.test("a Mocha failure is shown with its error", async () => {
  const shown = await shownFor("mocha", "mocha-json", "Deno.copyFileSync(...Deno.args.slice(-2))", "{report}");
  assert.equal(shown, "\ncart rounds\n  Error: wrong\n");
});

Deno.test("Go's events may be cut anywhere, and other lines pass", () => {
  const bytes = encodeText('{"Action":"output","Output":"é\\n"}\n{ not an event\nplain');
  for (let cut = 0; cut <= bytes.length; cut++) {
    const transcribe = goTranscriber();
    const parts = [bytes.subarray(0, cut), bytes.subarray(cut)].map((part) => decodeText(transcribe(part)));
    assert.equal(parts.join(""), "é\n{ not an event\nplain");
  }
});
