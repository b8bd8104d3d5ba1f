import { encodeText } from "../../src/host/text.ts";
import { captureProcess } from "../../src/host/process/capture_process.ts";
import { notInstalled } from "../../src/prove/io/not_installed.ts";
import { OutputRecord } from "../../src/prove/io/output_record.ts";
import { assert } from "../support/deps.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";
import { observeIn, script, TOKEN } from "./run_support.ts";

const FOR_EVER = "setTimeout(() => {}, 120_000)";

/** A command whose child holds a lock on a file for as long as it lives. It prints once the child has the lock. */
function startsChild({ detached = false, holdsPipes = false, stubborn = false, stays = false }) {
  const child = `${stubborn ? `Deno.addSignalListener("SIGTERM", () => {});` : ""}
    (globalThis.held = Deno.createSync("lock")).lockSync(true); console.log(); ${FOR_EVER}`;
  const options = {
    args: script(child).slice(1),
    detached,
    stdout: "piped",
    stderr: holdsPipes ? "inherit" : "null",
  };
  return script(`const child = new Deno.Command(Deno.execPath(), ${JSON.stringify(options)}).spawn();
    await child.stdout.getReader().read(); console.log("started"); ${stays ? FOR_EVER : "Deno.exit(0)"}`);
}

function assertChildEnded(repo: TempRepo) {
  using lock = Deno.openSync(repo.path("lock"), { write: true });
  assert.ok(lock.tryLockSync(true), "the child still runs");
}

Deno.test("what a check leaves running is ended, even in a session of its own or holding the pipes", async () => {
  for (const options of [{}, { holdsPipes: true }, { detached: true }, { detached: true, holdsPipes: true }]) {
    await using repo = await TempRepo.create();
    const seen = await observeIn(repo, startsChild(options));
    assert.deepEqual([seen.exitCode, seen.fault, seen.output.tail], [0, undefined, "started"]);
    assertChildEnded(repo);
  }
});

Deno.test(
  "a process that outgrows its memory is ended like one out of time",
  { ignore: Deno.build.os === "windows" },
  async () => {
    const fills = (bytes) => script(`globalThis.held = new Uint8Array(${bytes}).fill(1); setTimeout(() => {}, 2000)`);
    const limits = { cwd: PROJECT, env: {}, timeoutMs: 60_000, maxBytes: 100, maxMemoryBytes: 300e6 };
    assert.equal((await captureProcess({ ...limits, argv: fills(1e6) })).timedOut, false);
    assert.equal((await captureProcess({ ...limits, argv: fills(400e6) })).timedOut, true);
  },
);

Deno.test("a timeout is a failure even if the check then exits with 0, and later commands do not run", async () => {
  await using repo = await TempRepo.create();
  const hangs = ["sh", "-c", "trap 'exit 0' TERM; sleep 120 & wait"];
  const seen = await observeIn(repo, [hangs, script("console.log('later')")], { timeout: 0.3 });
  assert.deepEqual([seen.exitCode, seen.fault], [124, "timed out after 0.3 seconds"]);
  assert.doesNotMatch(seen.output.tail, /later/);
});

Deno.test("aborting ends the whole tree, even a process that ignores the request, and rejects", async () => {
  await using repo = await TempRepo.create();
  const control = new AbortController();
  const run = startsChild({ detached: true, stubborn: true, stays: true });
  const request = { signal: control.signal, onOutput: () => control.abort(new Error("interrupted")) };
  await assert.rejects(observeIn(repo, run, {}, request), /interrupted/);
  assertChildEnded(repo);
});

Deno.test("if the output cannot be shown, the check is ended and the error passed on", async () => {
  await using repo = await TempRepo.create();
  const onOutput = () => Promise.reject(new Error("broken pipe"));
  await assert.rejects(observeIn(repo, startsChild({ stays: true }), {}, { onOutput }), /broken pipe/);
  assertChildEnded(repo);
});

Deno.test("a reader that never goes on cannot outlast the timeout", async () => {
  await using repo = await TempRepo.create();
  const seen = await observeIn(repo, ["echo", "a"], { timeout: 0.3 }, { onOutput: () => new Promise(() => {}) });
  assert.match(seen.fault!, /timed out/);
});

Deno.test("a slow reader holds the check back, and loses nothing", async () => {
  await using repo = await TempRepo.create();
  const code = `for (let i = 0; i < 512; i++) console.log("x".repeat(65535)); Deno.createSync("done")`;
  let [received, receivedWhenDone] = [0, Infinity];
  const onOutput = async (chunk: Uint8Array) => {
    if (received === 0) await new Promise((resume) => setTimeout(resume, 300));
    received += chunk.length;
    await Deno.stat(repo.path("done")).then(() => receivedWhenDone = Math.min(receivedWhenDone, received), () => {});
  };
  const { output } = await observeIn(repo, script(code), {}, { onOutput });
  assert.deepEqual([output.size, received], [2 ** 25, 2 ** 25]);
  assert.ok(receivedWhenDone > 2 ** 24);
});

Deno.test("a captured program gets its input, and its output is capped", async () => {
  const request = { cwd: PROJECT, env: Deno.env.toObject(), timeoutMs: 60_000, maxBytes: 4 };
  const seen = await captureProcess({ ...request, argv: ["cat"], stdin: "abcdef".repeat(1e5) });
  assert.deepEqual(seen, { exitCode: 0, timedOut: false, stdout: "abcd", stderr: "", truncated: true });
  assert.equal((await captureProcess({ ...request, argv: ["true"], stdin: "unread".repeat(1e5) })).exitCode, 0);
});

Deno.test("joined streams keep their order, and their arguments", async () => {
  const argv = script("for (let i = 0; i < 500; i++) (i % 2 ? console.log : console.error)(i, ...Deno.args)", "$0 *");
  const request = { argv, cwd: PROJECT, env: { NO_COLOR: "1" }, timeoutMs: 60_000, maxBytes: 1e6, joinStreams: true };
  assert.equal((await captureProcess(request)).stdout, Array.from({ length: 500 }, (_, i) => `${i} $0 *\n`).join(""));
});

Deno.test("a secret is masked wherever the tail is cut, and when the other stream interrupts it", async () => {
  for (let after = 950; after <= 1000; after++) {
    const record = new OutputRecord();
    record.add(encodeText(`${"-".repeat(5000)} ${TOKEN.slice(0, 20)}`), "stdout");
    record.add(encodeText("warning\n"), "stderr");
    record.add(encodeText(`${TOKEN.slice(20)} ${"-".repeat(after)}\n`), "stdout");
    assert.doesNotMatch((await record.summary({ secrets: [], folders: {} })).tail, /[A-Z\d]/);
  }
});

const NO_MODULE = "/usr/bin/python3: No module named pytest\n";
const NO_MOCHA = "\n> shop@1.0.0 test\n> mocha\n\nsh: 1: mocha: not found\n";
const NO_NEXTEST = "error: no such command: `nextest`\n\nhelp: view all installed commands with `cargo --list`\n";
const NO_JAVA = {
  "mvn": "The JAVA_HOME environment variable is not defined correctly,\n" +
    "this environment variable is needed to run this program.\n",
  "./gradlew": "\nERROR: JAVA_HOME is not set and no 'java' command could be found in your PATH.\n\n" +
    "Please set the JAVA_HOME variable in your environment to match the\nlocation of your Java installation.\n",
};

Deno.test("a launcher's own complaint means that the check is not installed", () => {
  assert.match(notInstalled(["python3", "-X", "dev", "-m", "pytest"], 1, NO_MODULE)!.message, /pytest is not inst/);
  assert.match(notInstalled(["npm", "test"], 127, NO_MOCHA)!.message, /mocha is not installed/);
  assert.match(notInstalled(["cargo", "nextest", "run"], 101, NO_NEXTEST)!.message, /nextest is not installed/);
  assert.match(notInstalled(["poetry", "run", "pytest"], 1, "Command not found: pytest\n")!.message, /pytest is not/);
  for (const [program, output] of Object.entries(NO_JAVA)) {
    assert.match(notInstalled([program, "test"], 1, output)!.hint, /JAVA_HOME/);
    assert.equal(notInstalled([program, "test"], 1, `${output}Tests run: 1, Failures: 1\n`), undefined);
  }
});

Deno.test("a failure that merely prints such words stays a failure", () => {
  assert.equal(notInstalled(["python3", "-m", "pytest"], 1, `F\n${NO_MODULE}1 failed`), undefined);
  assert.equal(notInstalled(["python3", "-m", "unittest"], 1, NO_MODULE), undefined);
  assert.equal(notInstalled(["python3", "test.py"], 1, NO_MODULE), undefined);
  assert.equal(notInstalled(["npm", "test"], 1, NO_MOCHA), undefined);
  assert.equal(notInstalled(["npm", "test"], 127, `${NO_MOCHA}127 failing\n`), undefined);
  assert.equal(notInstalled(["cargo", "test"], 101, NO_NEXTEST), undefined);
  assert.equal(notInstalled(["./test.sh"], 127, "sh: 1: shop: not found"), undefined);
});
