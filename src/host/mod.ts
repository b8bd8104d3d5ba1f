// Plain plumbing that every folder uses: errors, paths, text, JSON, globs and wording. Nothing behind this door touches
// the machine. `disk/`, `git/` and `process/` do, and `libraries/` holds each library's one import.
//
// - An `AssayError` says what happened, and carries a hint. A `Refusal` is one for a move that the rules forbid.
// - A *path* starts at the project's root and has forward slashes, on every system.

export { memoize, once, sortedSet } from "./collections.ts";
export { AssayError, attempt, messageOf, Refusal } from "./error.ts";
export { unfenced } from "./fence.ts";
export { globMatcher, type PathMatcher, treeMatcher } from "./glob.ts";
export { canonicalJson, isRecord, type Json } from "./json.ts";
export { childOf, extensionOf, folderOf, foldersAbove, isWithin, nameOf, relativePath, resolvePath } from "./path.ts";
export { simpleCommands, unquoted } from "./shell.ts";
export { decodeText, encodeText, encodingOf } from "./text.ts";
export { entryPointOf, npmFolderOf, PACKAGE_NAME, PINNED_PACKAGE, VERSION } from "./version.ts";
export { clipped, commandLine, counted, listed, suggestion } from "./wording.ts";
