import { AssayError, messageOf } from "../error.ts";
import { spawn } from "../io/mod.ts";
import { type Launch, launchOf } from "./launch.ts";
import { ProcessTree } from "./process_tree.ts";
import { type Environment, findProgram, IS_WINDOWS, targetAt } from "./program.ts";

/** One of a process's two outputs. */
export type StreamName = "stdout" | "stderr";

/** A program to run. No shell reads its arguments. */
export interface ProcessRequest {
  readonly argv: readonly string[];
  /** An absolute path. */
  readonly cwd: string;
  /** The whole environment: nothing else is inherited. */
  readonly env: Environment;
  readonly timeoutMs: number;
  /** Beyond this, the process tree is ended as if its time were up. */
  readonly maxMemoryBytes?: number;
  readonly stdin?: string | Uint8Array<ArrayBuffer>;
  /** Sends standard error down the pipe of standard output, which alone keeps the order between the two. */
  readonly joinStreams?: boolean;
  /** Ends the process tree, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** How a process ended. One that a signal ended has the exit code 128 + the signal's number. */
export interface ProcessEnd {
  readonly exitCode: number;
  readonly timedOut: boolean;
}

/** Takes output, one chunk at a time. The process waits while a promise is pending, and is ended if it rejects. */
export type OutputSink = (chunk: Uint8Array, stream: StreamName) => void | Promise<void>;

const LONGEST_TIMER_MS = 2 ** 31 - 1;
// Silence is counted in ticks: after a stall, one long timer could fire before output that is waiting is read.
const TICK_MS = 50;
const SILENT_TICKS = 20;
const MEMORY_POLL_MS = 500;

/** Runs a program and streams its output. However it ends, nothing that it started is left running. */
export async function runProcess(request: ProcessRequest, sink: OutputSink): Promise<ProcessEnd> {
  const { signal, maxMemoryBytes } = request;
  const launch = await launchFor(request);
  signal?.throwIfAborted();
  const marker = `CHECK_RUN_${crypto.randomUUID().replaceAll("-", "")}`;
  const child = start(launch, { ...request, env: { ...request.env, [marker]: "1" } });
  const tree = new ProcessTree(child, marker);
  const output = new OutputPump(child, sink);

  const stopped = Promise.withResolvers<"stopped">();
  const stop = (): void => stopped.resolve("stopped");
  const timer = setTimeout(stop, Math.min(request.timeoutMs, LONGEST_TIMER_MS));
  const watch = maxMemoryBytes &&
    setInterval(async () => await tree.residentBytes() > maxMemoryBytes && stop(), MEMORY_POLL_MS);
  signal?.addEventListener("abort", stop);
  output.finished.catch(stop);
  try {
    const first = await Promise.race([child.status, stopped.promise]);
    await tree.end();
    const last = await Promise.race([output.drain(), stopped.promise.then(() => output.lastWords())]);
    signal?.throwIfAborted();
    return { exitCode: (await child.status).code, timedOut: first === "stopped" || last === "cut short" };
  } finally {
    clearTimeout(timer);
    clearInterval(watch);
    signal?.removeEventListener("abort", stop);
    await Promise.all([output.close(), child.status]);
  }
}

function launchFor({ argv: [name = "", ...args], cwd, env, joinStreams = false }: ProcessRequest): Promise<Launch> {
  if (!targetAt(cwd)?.isDirectory) {
    throw new AssayError(`Cannot run "${name}": there is no folder ${cwd}`, "correct the check's `cwd`");
  }
  return launchOf(findProgram(name, cwd, env), args, joinStreams);
}

function start({ program, ...launch }: Launch, { argv: [name], cwd, env, stdin }: ProcessRequest): Deno.ChildProcess {
  try {
    return spawn(program, {
      ...launch,
      cwd,
      env,
      clearEnv: true,
      input: stdin,
      // This makes it lead a process group. On Windows it would open a console, and `taskkill` needs no group.
      detached: !IS_WINDOWS,
    });
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    const hint = error instanceof Deno.errors.NotFound
      ? `install the interpreter that the first line of ${program} names, or install ${name} again`
      : "correct the command, or install the program again";
    throw new AssayError(`Cannot run "${name}": ${messageOf(error)}`, hint, { cause: error });
  }
}

/** Carries both outputs of a process to a sink. */
class OutputPump {
  /** Settles when both pipes are closed, or the sink has failed. */
  readonly finished: Promise<unknown>;
  readonly #readers: ReadableStreamDefaultReader<Uint8Array>[] = [];
  #delivery: Promise<void> = Promise.resolve();

  constructor(child: Deno.ChildProcess, sink: OutputSink) {
    this.finished = Promise.all([this.#pump(child, "stdout", sink), this.#pump(child, "stderr", sink)]);
  }

  /** Waits for the rest. A process that could not be found may hold a pipe for ever, so silence ends the wait too. */
  async drain(): Promise<void> {
    let last: Promise<void>;
    do await (last = this.#delivery); while (!await this.#finishesSoon() && last !== this.#delivery);
  }

  /** Waits a moment for what the processes printed as they were ended. */
  async lastWords(): Promise<"cut short" | undefined> {
    return await this.#finishesSoon() ? undefined : "cut short";
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#readers.map((reader) => reader.cancel()));
  }

  async #pump(child: Deno.ChildProcess, stream: StreamName, sink: OutputSink): Promise<void> {
    const reader = child[stream].getReader();
    this.#readers.push(reader);
    while (true) {
      const { done, value } = await reader.read();
      if (done) return;
      await (this.#delivery = this.#delivery.then(() => sink(value, stream)));
    }
  }

  #finishesSoon(): Promise<boolean> {
    const { promise, resolve, reject } = Promise.withResolvers<boolean>();
    let ticks = 0;
    const timer = setInterval(() => ++ticks >= SILENT_TICKS && resolve(false), TICK_MS);
    this.finished.then(() => resolve(true), reject);
    return promise.finally(() => clearInterval(timer));
  }
}
