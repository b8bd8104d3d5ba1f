// Replays a real commit as a pull request, under the policy that `init` writes for its parent.

import * as assay from "../mod.ts";
import { type Change, changeBetween, commandsOf, parsePolicy, testsAmong } from "../src/gate/mod.ts";
import { openProject, openSession, withGrammars } from "../src/gate/io/mod.ts";
import { openRepository } from "../src/host/git/mod.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { runCheck } from "../src/prove/io/run_check.ts";
import { snapshotCommit } from "../src/snapshot/io/mod.ts";

/** A checkout whose files are replaced by one commit's after another. Use it with `await using`, which puts HEAD back. */
export class Stage {
  #base = "";
  readonly #home = Deno.makeTempDirSync();

  private constructor(readonly root: string, readonly start: string) {}

  /** The checkout must be clean, and have its dependencies installed. */
  static async open(checkout: string): Promise<Stage> {
    const root = await Deno.realPath(checkout);
    if (await gitIn(root, "status", "--porcelain")) throw new Error(`${checkout} has changes, which would be lost`);
    const branch = await gitIn(root, "branch", "--show-current");
    return new Stage(root, branch || await gitIn(root, "rev-parse", "HEAD"));
  }

  git(...args: string[]): Promise<string> {
    return gitIn(this.root, ...args);
  }

  /** The latest commits of the first-parent line, newest first. */
  async history(count: number): Promise<string[]> {
    return (await this.git("rev-list", "--first-parent", "--min-parents=1", `-${count}`, this.start)).split("\n");
  }

  /** A commit as a change, with nothing run. */
  async changeOf(commit: string): Promise<Change> {
    const repo = await openRepository(this.root);
    const after = await snapshotCommit(repo, commit);
    const before = await snapshotCommit(repo, await this.git("rev-parse", `${commit}^`), after);
    return withGrammars(changeBetween(parsePolicy('{"review": "evidence"}'), before, after));
  }

  /** Makes the commit's parent, with a policy, the base, and the commit's files the working tree. */
  async propose(commit: string, { testsOnly }: { testsOnly: boolean }): Promise<void> {
    await this.#leave("--detach", `${commit}^`);
    await assay.init({ cwd: this.root, home: this.#home, as: "ada" });
    const file = join(this.root, "assay.json");
    const policy = JSON.parse(await Deno.readTextFile(file));
    const checks = Object.entries<assay.Check>(policy.checks).filter(([, check]) =>
      !testsOnly || check.predicate === "tests-pass"
    );
    await Deno.writeTextFile(file, JSON.stringify({ ...policy, checks: Object.fromEntries(checks) }, null, 2));
    await this.git("add", "assay.json");
    await this.git("commit", "--quiet", "--no-verify", "--message=Add the policy");
    this.#base = await this.git("rev-parse", "HEAD");
    await this.git("restore", `--source=${commit}`, "--staged", "--worktree", "--", ".", ":!assay.json");
  }

  /** What `propose` has set up, as the gate sees it. */
  async proposal(): Promise<Change> {
    return (await openSession(await openProject({ cwd: this.root, base: this.#base }))).change;
  }

  /** Runs `ci` as a CI job does, in the checkout. */
  async ci(options: assay.CiOptions = {}): Promise<assay.CiReport & { seconds: number }> {
    const started = performance.now();
    const report = await assay.ci({ ...options, cwd: this.root, base: this.#base, inPlace: true });
    return { ...report, seconds: (performance.now() - started) / 1000 };
  }

  /** Like `ci`, but ends at the first place that holding finds for this reason, or for any, and gives that place. */
  async ciUntil(reason?: assay.LookReason): Promise<assay.CiReport | assay.Look> {
    const stop = new AbortController();
    const onHolding = ({ found }: assay.HoldingStep) =>
      found && found.reason === (reason ?? found.reason) && stop.abort(found);
    return await this.ci({ signal: stop.signal, onHolding }).catch((error) =>
      stop.signal.aborted ? stop.signal.reason : Promise.reject(error)
    );
  }

  /** Runs every test check whole, as plain CI would. */
  async plainSuite(): Promise<{ seconds: number; passes: boolean }> {
    const change = await this.proposal();
    const { snapshot } = change.after;
    const total = { seconds: 0, passes: true };
    for (const check of change.policy.checks.filter(({ predicate }) => predicate === "tests-pass")) {
      const tests = testsAmong(snapshot.files.keys(), check, change.after);
      const commands = commandsOf({ ...check, check, modules: [], tests, whole: true }, change);
      const { durationMs, exitCode } = await runCheck({ root: this.root, check, commands, snapshot });
      total.seconds += durationMs / 1000;
      total.passes &&= exitCode === 0;
    }
    return total;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#leave(this.start);
    await Deno.remove(this.#home, { recursive: true });
  }

  async #leave(...target: string[]): Promise<void> {
    await this.git("checkout", "--quiet", "--force", ...target);
    await this.git("clean", "--quiet", "--force", "-d");
  }
}

async function gitIn(cwd: string, ...args: string[]): Promise<string> {
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.test"];
  const { success, stdout } = await new Deno.Command("git", { args: [...identity, ...args], cwd, stderr: "inherit" })
    .output();
  if (!success) throw new Error(`git ${args.join(" ")} failed`);
  return new TextDecoder().decode(stdout).trim();
}
