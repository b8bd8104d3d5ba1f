// The one place where checking a fact starts a program other than git.

import { AssayError, clipped } from "../../host/mod.ts";
import { captureChild, type Captured, captureProcess } from "../../host/process/mod.ts";
import { checkEnvironment, plainText } from "../../prove/io/mod.ts";
import { Inconclusive, NotGranted } from "../kind.ts";

const MAX_OUTPUT = 2 ** 24;

/** What to start. */
export interface Run {
  /** What it is, for people: "Z3". */
  readonly title: string;
  readonly argv: readonly string[];
  readonly stdin?: string;
  readonly seconds: number;
  /** How to get the program, if it is missing. */
  readonly install?: string;
  /** The folder of a project's own program, whose virtual environment then comes first on PATH. */
  readonly project?: string;
  /** Whether it runs others' code outside a sandbox, and so must be watched over and kept from secrets. */
  readonly isUntrusted?: boolean;
}

/** Starts engines, if both the caller and Deno allow it. */
export class Launcher {
  constructor(private readonly cwd: string, private readonly isAllowed: boolean) {}

  /** Throws unless a program may be started. */
  demand({ title, argv: [program], isUntrusted }: Pick<Run, "title" | "argv" | "isUntrusted">): void {
    if (!this.isAllowed) {
      throw new Inconclusive(`this needs ${title}, and no program may be started from here: run \`assay check\``);
    }
    if (isUntrusted ? canSupervise() : mayRun(program)) return;
    throw new NotGranted(title, isUntrusted ? "--allow-env --allow-run" : `--allow-run=${program}`);
  }

  /** Runs a program to its end or its time limit. */
  async run(run: Run): Promise<Captured> {
    this.demand(run);
    try {
      return await (canSupervise() ? this.#supervised(run) : this.#direct(run));
    } catch (error) {
      // While LD_LIBRARY_PATH or the like is set, Deno honours no grant that names programs.
      if (error instanceof Deno.errors.NotCapable && /\b(DY)?LD_/.test(error.message)) {
        throw new NotGranted(run.title, "--allow-run");
      }
      if (error instanceof AssayError) throw new Inconclusive(`${error.message}: ${run.install ?? error.hint}`);
      if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.PermissionDenied)) throw error;
      throw new Inconclusive(`Cannot run "${run.argv[0]}": it is not installed, or not on PATH: ${run.install}`);
    }
  }

  #supervised({ argv, stdin, seconds, project }: Run): Promise<Captured> {
    const inherited = Deno.env.toObject();
    const cwd = project ?? this.cwd;
    const env = { ...checkEnvironment(cwd, inherited) };
    // A repository must not be able to put its own `z3` before the user's.
    if (project === undefined) env.PATH = Deno.env.get("PATH") ?? "";
    return captureProcess({ argv, cwd, env, stdin, timeoutMs: seconds * 1000, maxBytes: MAX_OUTPUT });
  }

  #direct({ argv, stdin, seconds }: Run): Promise<Captured> {
    const env = { ASSAY_KEY: "", ASSAY_HMAC_KEY: "" };
    return captureChild({ argv, env, stdin, timeoutMs: seconds * 1000, maxBytes: MAX_OUTPUT });
  }
}

/** Whether Deno lets us start a program, or any program if none is named. */
export function mayRun(command?: string): boolean {
  return Deno.permissions.querySync({ name: "run", command }).state === "granted";
}

/** The seconds after which a program is to end by itself, should Assay be gone by then. */
export function lifetimeFor(seconds: number): number {
  return Math.ceil(seconds) + 5;
}

/** How a program failed, with the last thing that it said. */
export function failureOf({ timedOut, exitCode, stderr }: Captured, seconds: number): string {
  if (timedOut) return `did not finish within ${seconds} s`;
  const lastLine = plainText(stderr).trim().split("\n").at(-1);
  const end = exitCode > 128 && exitCode < 160 ? `was ended by signal ${exitCode - 128}` : `exited with ${exitCode}`;
  return lastLine ? `${end}: ${clipped(lastLine, 300)}` : end;
}

function canSupervise(): boolean {
  return mayRun() && Deno.permissions.querySync({ name: "env" }).state === "granted";
}
