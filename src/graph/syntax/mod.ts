// What the text of one file means, read from its syntax tree.
//
// - A *syntax* is a parsed file, as plain data. A *dialect* is the table that names one language's kinds of node.
// - A *remark* is code that needs no test: a logging or metrics statement, or the wording of an exception.
// - A file's *essence* is what is left of it once layout, or remarks too, are set aside.
// - A *mutant* is one small edit that should make a test fail.
// - A *flag* is something that a person should see when it is added, such as a suppressed warning.
//
// Lines count from 1, ranges of lines are inclusive, and offsets index the JavaScript string. `io/` loads the grammars.

export { type Declaration, declarationsIn } from "./declarations.ts";
export { essenceOf } from "./essence.ts";
export { type Flag, flagsIn } from "./flags.ts";
export { type Mutant, mutantsAt } from "./mutants.ts";
export { suiteNamesAt, suitesIn, type Test, testsIn } from "./tests.ts";
export type { Lines, Parser, Syntax } from "./tree.ts";
export { codeLines, wordsOn } from "./words.ts";
