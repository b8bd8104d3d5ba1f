// Reads and writes single files. A write is whole or not at all, and never goes through a link.

export { entryAt, isAbsence, readIfPresent, refuseLink, writeAtomically } from "./files.ts";
export { discardFolder, removeTree } from "./remove.ts";
export { chunksAt, statOf, unreadable } from "./stat.ts";
export { makeTemporaryFolder, NO_ROOM_HINT, requireTemporaryRoom } from "./temporary.ts";
