// What depends on what in one snapshot. `languages/` has a folder for each family of languages.
//
// - A `Module` is a folder that holds code, with the data below it.
// - A file's *cone* is the file and all that it depends on, at any remove. Its hash changes when any of them does.
// - A file is *inert* if no code reads it, as with most prose.
// - A *pin* is the part of a lockfile that some code rests on.
// - A `Wiring` is a graph's edges without its hashes. The graphs of one `ScanMemo` start from each other's.
// - The `Impact` of a change is the files and modules whose cones differ. Those modules are its *radius*.

export { buildGraph, DEFAULT_GRAPH_SETTINGS, type ScanMemo } from "./build.ts";
export { editedTests } from "./edited_tests.ts";
export type { CheckCommands, Graph, GraphSettings, Module, ObservedUses, Step, Unplaced } from "./graph.ts";
export { type Impact, impactOf, supposedImpact } from "./impact.ts";
export { isCiDefinition, isDocument, isProse } from "./inert.ts";
export type { Scan } from "./language.ts";
export { ANY, HERE } from "./languages/javascript/reference.ts";
export { readSettings, type Setting } from "./languages/javascript/settings.ts";
export {
  depthChange,
  DOUBLE_QUOTED,
  lexer,
  LINE_COMMENT,
  NESTED_COMMENT,
  reads,
  SINGLE_QUOTED,
  type Token,
  tokenAt,
} from "./languages/lexer.ts";
export { pinHashesOf } from "./lockfiles/hashes.ts";
export { isLockfile } from "./lockfiles/pins.ts";
export { rulesFor } from "./makefile.ts";
export { anyOf, words } from "./names.ts";
export { isForTests } from "./roles.ts";
export { wiringsOf } from "./rewire.ts";
export { restoredWiring, type StoredResolution, storedResolution, type StoredWiring, storedWiring } from "./stored.ts";
export { isBelowTestFolder, mayBeTest } from "./test_names.ts";
export { whyAffected } from "./why.ts";
export type { Wiring } from "./wiring.ts";
