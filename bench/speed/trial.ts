// A throw-away repository with Assay set up on main, and a branch checked out.

import { decodeText } from "../../src/host/text.ts";
import { dirname, join } from "../../src/host/libraries/os_path.ts";
import { stage } from "../../release/stage.ts";
import type { Contender } from "./race.ts";

export const GATE_ONLY = ["--allow-read", "--allow-run=git"];
export const DENO_RUN = ["run", "--quiet", "--no-config", "--no-lock"];

const COMMIT_SETTINGS = ["user.name=bench", "user.email=bench@example.test", "gc.auto=0"].flatMap((it) => ["-c", it]);
const FLOOR = join(import.meta.dirname!, "floor.ts");

/** Stages the package, since that is what users run, and returns its entry. `ASSAY_BENCH_ENTRY` names one instead. */
export async function stagedEntry(): Promise<string> {
  const given = Deno.env.get("ASSAY_BENCH_ENTRY");
  if (given) return given;
  const folder = await Deno.makeTempDir({ prefix: "assay-bench-" });
  addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
  await stage(join(folder, "package"));
  return join(folder, "package", "mod.js");
}

export class Trial {
  readonly scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "assay-bench-" }));
  readonly root = join(this.scratch, "repo");
  readonly home = join(this.scratch, "keys");

  constructor(readonly entry: string) {
    Deno.mkdirSync(this.root);
  }

  /** Takes a checkout's history, or files of our own, and commits a policy on top. */
  setUp(source: string | Iterable<readonly [path: string, text: string]>): this {
    if (typeof source === "string") {
      this.git("clone", "--quiet", source, ".");
      this.git("remote", "remove", "origin");
    } else {
      this.commitFiles(source);
    }
    this.git("checkout", "--quiet", "-B", "main");
    this.assay(["init", "--no-try", "--as", "owner"]);
    this.commit();
    this.git("checkout", "--quiet", "-b", "work");
    return this;
  }

  /** Starts a history on main. */
  commitFiles(files: Iterable<readonly [path: string, text: string]>): this {
    this.git("init", "--quiet", "--initial-branch=main");
    for (const [path, text] of files) this.write(path, text);
    this.commit();
    return this;
  }

  write(path: string, text: string, append = false): void {
    Deno.mkdirSync(dirname(join(this.root, path)), { recursive: true });
    Deno.writeTextFileSync(join(this.root, path), text, { append });
  }

  edit(path: string): void {
    this.write(path, "\n", true);
  }

  commit(): void {
    this.git("add", "-A");
    this.git(...COMMIT_SETTINGS, "commit", "-qm", "step");
  }

  git(...args: string[]): string {
    return this.run("git", args);
  }

  assay(args: readonly string[], flags: readonly string[] = ["-A"]): string {
    return this.run(Deno.execPath(), [...DENO_RUN, ...flags, this.entry, ...args]);
  }

  get floor(): Contender {
    return { run: () => this.run(Deno.execPath(), [...DENO_RUN, ...GATE_ONLY, FLOOR]) };
  }

  get gate(): Contender {
    return { run: () => this.assay(["gate"], GATE_ONLY) };
  }

  /** Exit code 1 with nothing on standard error is an answer: the gate is shut. */
  run(program: string, args: readonly string[], env: Record<string, string> = {}): string {
    const options = { args: [...args], cwd: this.root, env: { ...env, ASSAY_HOME: this.home } };
    const { code, stdout, stderr } = new Deno.Command(program, options).outputSync();
    if (code > 1 || (code === 1 && stderr.length > 0)) throw new Error(`${args.join(" ")}: ${decodeText(stderr)}`);
    return decodeText(stdout);
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.scratch, { recursive: true });
  }
}
