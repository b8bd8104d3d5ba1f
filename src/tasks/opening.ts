// How the base stood when a task was declared. That is what tells later whether the base has taken the work.

import * as v from "../host/libraries/valibot.ts";
import { treeMatcher } from "../host/mod.ts";
import { hashFields, type Snapshot } from "../snapshot/mod.ts";

/** Something that the work must bring: a test of this `title` in these files, or else any change of them. */
export interface Awaited {
  readonly paths: readonly string[];
  /** Of those files on the base. */
  readonly hash?: string;
  readonly title?: string;
}

/** What a declaration notes of the base. */
export interface Opening {
  /** The commit at its tip. */
  readonly base: string;
  /** What the postconditions name and the project lacks. */
  readonly goals: readonly Awaited[];
  /** The files in which the work is to be done. */
  readonly scope: Awaited;
  /** The watched files that git ignores. */
  readonly ignored: readonly string[];
}

/** The hash of a set of files that is empty. */
const NO_FILES = "";

const awaited = v.object({ paths: v.array(v.string()), hash: v.optional(v.string()), title: v.optional(v.string()) });
const schema = v.object({
  base: v.pipe(v.string(), v.hexadecimal()),
  goals: v.array(awaited),
  scope: awaited,
  ignored: v.array(v.string()),
});

/** Whether it is a test or a file to be added, and not an edit of what is there. */
export function isNew({ title, hash }: Awaited): boolean {
  return title !== undefined || hash === NO_FILES;
}

/** The opening in a stored value, if it is one. */
export function tryOpening(value: unknown): Opening | undefined {
  return v.is(schema, value) ? value : undefined;
}

/** One hash of all the files of a snapshot that some globs match. */
export function hashOfMatches({ files }: Snapshot, globs: readonly string[]): string {
  const paths = [...files.keys().filter(treeMatcher(globs))].sort();
  return paths.length === 0 ? NO_FILES : hashFields("files", paths.flatMap((path) => [path, files.get(path)!.hash]));
}
