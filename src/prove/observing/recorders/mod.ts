// A *recorder* makes one kind of program log the files that it opens. All of them watch every run, since a test in one
// language may start a program in another.

import { deno } from "./deno.ts";
import { go } from "./go.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";
import type { Recorder } from "./recorder.ts";

export { LOG, type Recorder, type Watched } from "./recorder.ts";
export { strace } from "./strace.ts";

/** The recorders that need nothing to be installed. */
export const BUILT_IN: readonly Recorder[] = [python, node, deno, go];
