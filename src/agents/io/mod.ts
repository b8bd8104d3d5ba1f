// The advisory cache, and what each hook reads and writes.

export { stoppedCall } from "./hooks/effects.ts";
export { MAX_READ_BYTES, noteExcerpt } from "./hooks/reads.ts";
export { foldersToTry, projectFolder } from "./workspace.ts";
