// Asks git.
//
// - A `Repository` is a project's folder within a checkout.
// - The `Base` is the branch that a change is meant for: its tip gives the policy, and the merge base gives the diff.

export { type Base, resolveBase } from "./base.ts";
export { byteSink, listTree, readBlobs, readFileAt, type Sink, streamBlobs } from "./blobs.ts";
export { askGit, gitFailure, missingContent, runGit, tryGit } from "./git.ts";
export {
  filesAddedBetween,
  firstParentHistory,
  type HistoryStep,
  pathsChangedBetween,
  pathsTouchedBetween,
  recentCommits,
} from "./history.ts";
export { encodePath, isEscaped, records, replaceEscapes } from "./output.ts";
export { fetchComparedFiles } from "./partial_clone.ts";
export { defaultBase, namedBase, type NamedCommit, refuseOwnBase, resolveCommit } from "./refs.ts";
export { openRepository, type Repository, repositoryAt, withFetching } from "./repository.ts";
export { type GitEntry, isProjectPath, kindOfMode, NOT_ASSAYS_OWN, treeEntries } from "./tree.ts";
