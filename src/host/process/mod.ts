// Starts programs, with no shell. However a program ends, nothing that it started is left running.

export { CappedBytes, joinBytes } from "./capped_bytes.ts";
export { captureChild, type Captured, captureProcess } from "./capture_process.ts";
export { type Environment, IS_WINDOWS, targetAt } from "./program.ts";
export { programFolders } from "./program_folders.ts";
export { type OutputSink, type ProcessEnd, type ProcessRequest, runProcess, type StreamName } from "./run_process.ts";
