// The memory that `assay check` takes on a large file, and the time that it takes on patterns that make other matchers
// backtrack. Linux only: the peak is read from /proc.
//
//   deno run -A bench/facts_limits.ts [MEBIBYTES]
//
// Exits with 1 if the peak reaches 200 MB, or a verdict is wrong.

import { encodeText } from "../src/host/text.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { checkFacts, type FactClaim, type FactReport } from "../mod.ts";

const MIB = 2 ** 20;
const MOST_BYTES = 200e6;
const LAST_LINE = "the very last line";

const size = Number(Deno.args[0] ?? 2048) * MIB;
const cwd = await Deno.makeTempDir();
let isSound = true;

/** Lines of random base64, and one line at the end that a search must go all the way for. */
async function writeLargeFile(name: string): Promise<void> {
  const line = (): string => `${crypto.getRandomValues(new Uint8Array(48)).toBase64().slice(1)}\n`;
  const block = encodeText(Array.from({ length: MIB / 64 }, line).join(""));
  const blocks = Array.from({ length: size / MIB }, () => block);
  await Deno.writeFile(join(cwd, name), ReadableStream.from([...blocks, encodeText(LAST_LINE)]));
}

async function measure(name: string, claims: readonly FactClaim[]): Promise<void> {
  const cli = import.meta.resolve("../cli.ts");
  const args = ["run", "--no-config", "--allow-read", cli, "check", name, "--json", "--claim", JSON.stringify(claims)];
  const child = new Deno.Command(Deno.execPath(), { args, cwd, stdout: "piped" }).spawn();
  let peak = 0;
  const watch = setInterval(async () => {
    const status = await Deno.readTextFile(`/proc/${child.pid}/status`).catch(() => "");
    peak = Math.max(peak, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1024);
  }, 20);
  const report: FactReport = await new Response(child.stdout).json();
  await child.status;
  clearInterval(watch);
  isSound &&= peak > 0 && peak < MOST_BYTES && report.verified === claims.length;
  console.log(`| ${claims.map(({ kind }) => kind).join(", ")} | ${report.verified} | ${Math.round(peak / 1e6)} MB |`);
}

/** Gives the time on four times the text as a multiple of the time on the text. Linear is 4. */
async function growth(claim: FactClaim): Promise<void> {
  const times: number[] = [];
  for (const lines of [16, 64]) {
    await Deno.writeTextFile(join(cwd, "a.txt"), `${"a".repeat(2 ** 15)}!\n`.repeat(lines));
    const runs: number[] = [];
    for (let run = 0; run < 3; run++) {
      const start = performance.now();
      const { refuted } = await checkFacts([claim], { cwd, file: "a.txt" });
      runs.push(performance.now() - start);
      isSound &&= refuted === 1;
    }
    times.push(Math.min(...runs));
  }
  const [short = 0, long = 0] = times;
  console.log(
    `| ${String(claim.note ?? claim.pattern).replaceAll("|", "\\|")} | ${Math.round(long)} ms | ${
      (long / short).toFixed(1)
    } |`,
  );
}

try {
  await writeLargeFile("large.txt");
  console.log(`| claims on ${size / MIB} MiB | verified | peak memory |\n|---|--:|--:|`);
  await measure("large.txt", [
    { kind: "bytes_at", offset: size, expected: encodeText(LAST_LINE).toHex() },
    { kind: "pattern_present", pattern: "20 76 ?? 72 79 20" },
    { kind: "string_present", value: LAST_LINE },
  ]);
  await measure("large.txt", [{ kind: "line_present", line: LAST_LINE }, {
    kind: "regex_present",
    pattern: "very l\\w+",
  }]);

  console.log("\n| pattern | on 2 MiB | against 0.5 MiB |\n|---|--:|--:|");
  for (const pattern of ["^(a+)+$", "^(a|aa)*$", "(.*a){12}$"]) await growth({ kind: "regex_present", pattern });
  await growth({ kind: "pattern_present", pattern: `${"61??".repeat(127)}62`, note: "61 ?? 127 times, then 62" });
  await growth({ kind: "string_present", value: `${"a".repeat(10_000)}b`, note: "a 10,000 times, then b" });
} finally {
  await Deno.remove(cwd, { recursive: true });
}
Deno.exit(isSound ? 0 : 1);
