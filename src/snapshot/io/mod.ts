// Takes snapshots of git's trees and of the working tree.

export { filesLeftOut, ignoreRulesOf } from "./checkout.ts";
export { snapshotCommit, snapshotPair } from "./commit_tree.ts";
export type { Content } from "./content.ts";
export { filtersOf } from "./filtered_files.ts";
export { stampOf, stampOfTree, type Survey, surveyOf } from "./stamps.ts";
export type { ContentMemory } from "./working_files.ts";
export { snapshotWorkingTree } from "./working_tree.ts";
