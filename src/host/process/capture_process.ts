import { spawn } from "../io/mod.ts";
import { CappedBytes } from "./capped_bytes.ts";
import { type OutputSink, type ProcessEnd, type ProcessRequest, runProcess, type StreamName } from "./run_process.ts";

/** How a process ended, and the start of what it printed. */
export interface Captured extends ProcessEnd {
  readonly stdout: string;
  readonly stderr: string;
  /** Whether either stream was longer than `maxBytes`, and so is cut short. */
  readonly truncated: boolean;
}

/** A program to run, and how much of each of its outputs to keep. */
export interface CaptureRequest extends ProcessRequest {
  readonly maxBytes: number;
}

/** Runs a program to its end or its timeout, and keeps the start of each output. */
export function captureProcess(request: CaptureRequest): Promise<Captured> {
  return capture(request.maxBytes, (sink) => runProcess(request, sink));
}

/**
 * The same under a grant such as `--allow-run=z3`, where only Deno can search PATH, and only the child itself can be
 * ended. The child inherits our folder and our environment, with `env` laid over it.
 */
export function captureChild(
  { argv: [program = "", ...args], env, stdin, timeoutMs, maxBytes }: Omit<
    CaptureRequest,
    "cwd" | "joinStreams" | "signal"
  >,
): Promise<Captured> {
  return capture(maxBytes, async (sink) => {
    const child = spawn(program, { args, env, input: stdin });
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      child.kill("SIGKILL");
    }, timeoutMs);
    const pump = async (stream: StreamName): Promise<void> => {
      for await (const chunk of child[stream]) await sink(chunk, stream);
    };
    const ended = child.status.finally(() => clearTimeout(timer));
    const [{ code }] = await Promise.all([ended, pump("stdout"), pump("stderr")]);
    return { exitCode: code, timedOut };
  });
}

async function capture(maxBytes: number, run: (sink: OutputSink) => Promise<ProcessEnd>): Promise<Captured> {
  const kept = { stdout: new CappedBytes(maxBytes), stderr: new CappedBytes(maxBytes) };
  const end = await run((chunk, stream) => kept[stream].add(chunk));
  const truncated = kept.stdout.overflowed || kept.stderr.overflowed;
  return { ...end, stdout: kept.stdout.text(), stderr: kept.stderr.text(), truncated };
}
