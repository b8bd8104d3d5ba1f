// A *scratch copy* is a snapshot in a temporary folder, with the installed dependencies. Nothing in it leads back to the
// user's tree.

export { ImpossibleTree, type Scratch, ScratchCopy } from "./copy.ts";
export type { ScratchTree } from "./sources.ts";
