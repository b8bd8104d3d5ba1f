// Only the quoting of cross-spawn. The rest of it starts processes Node's way, and looks at the machine as it loads.
import escape from "npm:cross-spawn@7.1.2/lib/util/escape.js";

/** Quotes a program's path for cmd.exe. Throws at a line break. */
export const quoteProgram: (path: string) => string = escape.batchCommand;

/** Quotes an argument so that it stays whole however often cmd.exe reads it. Throws at a line break. */
export const quoteArgument: (word: string) => string = escape.batchArgument;
