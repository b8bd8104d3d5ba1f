// Files as hashes. `io/` takes snapshots of commits and of the working tree, and `scratch/` writes one out again.
//
// - A `Snapshot` is every file of a project at one moment, as git would store it.
// - A `Hash` is BLAKE3, and its type says what was hashed.
// - A `Hunk` is a run of lines that differs between two versions of a file.

export { blake3, Blake3Stream, hashChunks, hashFields, hashFile } from "./hashing/blake3.ts";
export { coneHashes, type ConeNode } from "./hashing/cones.ts";
export type { ConeHash, FileHash, Hash } from "./hashing/hash.ts";
export { changedLines, type Hunk, hunksBetween, linesOf } from "./line_diff.ts";
export { scannable } from "./scannable.ts";
export { differingPaths, overlay, type Snapshot, snapshotOf } from "./snapshot.ts";
