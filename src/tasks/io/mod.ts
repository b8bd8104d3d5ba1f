// Notes what a worker reads, and checks a contract's conditions on disk.

export { readNamedText } from "./listing.ts";
export { recordRead } from "./reads.ts";
export { type Rules, rulesIfAny } from "./rules.ts";
