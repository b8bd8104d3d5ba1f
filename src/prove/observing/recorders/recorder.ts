// All that a way of seeing opened files must provide.

import type { Environment } from "../../../host/process/mod.ts";

/** One command as it is about to start. Paths are absolute. */
export interface Watched {
  readonly argv: readonly string[];
  readonly env: Environment;
  readonly cwd: string;
  /** The folder of its test files. */
  readonly testFolder: string;
  /** An empty folder for this recorder alone. Every file in it whose name starts with `LOG` is read afterwards. */
  readonly folder: string;
}

/** The start of each log's name. */
export const LOG = "log";

/** What makes a command leave a log. */
export interface Instruments {
  readonly argv?: readonly string[];
  /** Variables to set. */
  readonly env?: Environment;
  /** Files to write into the recorder's folder first, by name. */
  readonly files?: Readonly<Record<string, string>>;
}

/** Makes one kind of program tell which files it opens. */
export interface Recorder {
  /** Does no harm to a command that starts no such program. */
  instrument(watched: Watched): Instruments;
  /** The absolute paths in a log. They need not exist. */
  read(log: string, watched: Watched): string[];
  /**
   * Whether any log shows that the tests were watched. If not, a log must name a test file, since the program that
   * wrote it may have only started another.
   */
  readonly logIsProof?: boolean;
  /** Paths that the runner opens whatever the tests do. Where this recorder leaves a log, no other counts for them. */
  readonly routine?: RegExp;
}
