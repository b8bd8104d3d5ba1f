import { CappedBytes } from "./capped_bytes.ts";
import { type ProcessEnd, type ProcessRequest, runProcess } from "./run_process.ts";

/** How a process ended, and the start of what it printed. */
export interface Captured extends ProcessEnd {
  readonly stdout: string;
  readonly stderr: string;
  /** Whether either stream was longer than `maxBytes`, and so is cut short. */
  readonly truncated: boolean;
}

/** Runs a program to its end or its timeout, and keeps up to `maxBytes` of each output. */
export async function captureProcess(request: ProcessRequest & { readonly maxBytes: number }): Promise<Captured> {
  const kept = { stdout: new CappedBytes(request.maxBytes), stderr: new CappedBytes(request.maxBytes) };
  const end = await runProcess(request, (chunk, stream) => kept[stream].add(chunk));
  const truncated = kept.stdout.overflowed || kept.stderr.overflowed;
  return { ...end, stdout: kept.stdout.text(), stderr: kept.stderr.text(), truncated };
}
