import { fc } from "../../../support/deps.ts";
import type { Project } from "./project.ts";

const NUMBER = /\b42\b/g;
const CODE = /\.(c?js|py|rb|go|rs|java|c|h)$/;

/** What each edit makes of a file's text. Undefined removes the file. */
export const EDITS = {
  respell: (text: string) => text.replace(NUMBER, "0x2a"),
  pad: (text: string) => `${text}\n`,
  renumber: (text: string) => text.replace(NUMBER, "43"),
  garble: (text: string) => `${text}\n)( not code\n`,
  remove: () => undefined,
};

type Kind = keyof typeof EDITS;
export type Edit = readonly [kind: Kind, path: string];

export interface Change {
  readonly edits: readonly Edit[];
  /** Whether `ci` gets a new clone, as on a CI's machine, or the checkout that holds the builds of earlier runs. */
  readonly isFresh: boolean;
}

/**
 * A harmless change, a breaking one for each watched file, and `rounds` of any kind. The harmless one gets a new clone,
 * where a missing build would fail it. The breaking ones get the used checkout, where an old build would pass them.
 */
export async function changesOf({ files, watched }: Project, seed: number, rounds: number): Promise<Change[]> {
  const numbered = Object.keys(files).filter((path) => files[path]!.match(NUMBER));
  const code = Object.keys(files).filter((path) => CODE.test(path));
  const editOf = (paths: string[], ...kinds: Kind[]) => fc.tuple(fc.constantFrom(...kinds), fc.constantFrom(...paths));
  const harmless = fc.oneof(editOf(numbered, "respell"), editOf(code, "pad"));
  const anyEdit = fc.oneof(harmless, editOf(numbered, "renumber"), editOf(code, "garble", "remove"));
  const withNoise = (edits: Edit[], isFresh: boolean) =>
    fc.array(harmless, { maxLength: 2 }).map((noise) => ({ edits: [...edits, ...noise], isFresh }));
  const intended = fc.constant(numbered.map((path): Edit => ["renumber", path]));
  const mixed = fc.uniqueArray(anyEdit, { minLength: 1, maxLength: 3, selector: ([, path]) => path });
  const anyKind = fc.record({
    edits: fc.oneof({ arbitrary: mixed, weight: 5 }, { arbitrary: intended, weight: 1 }),
    isFresh: fc.boolean(),
  });
  const changes = fc.tuple<Change[]>(
    withNoise(watched.map((path) => ["respell", path]), true),
    ...watched.map((path) => withNoise([["renumber", path]], false)),
    ...Array(rounds).fill(anyKind),
  );
  return (await fc.sample(fc.noBias(changes), { seed, numRuns: 1 }))[0]!;
}
