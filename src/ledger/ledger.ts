import { AssayError, listed } from "../host/mod.ts";
import { type Entry, isOfOneKind, type LedgerRecord, shortId } from "./entry.ts";
import { type History, historyOf } from "./lifecycle.ts";
import { type RunLists, runLists } from "./run_lists.ts";

/** Something that keeps the gate shut, whatever the rows say. */
export interface Problem {
  /** The file that it is about, from the project's root. */
  readonly file?: string;
  readonly message: string;
  readonly fix: string;
  /** Set for a file in a format that a later release wrote. */
  readonly newer?: boolean;
}

/** A ledger file whose signatures hold. */
export interface SignedFile {
  readonly path: string;
  readonly entries: readonly Entry[];
  /** Whether the base has it. */
  readonly merged: boolean;
}

/** The entries that can be trusted, and what is wrong with the rest. */
export interface Ledger extends RunLists {
  /** By id. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** By the claim's id, oldest first. */
  readonly histories: ReadonlyMap<string, History>;
  readonly problems: readonly Problem[];
  /** The records of one kind, oldest first. */
  records(kind: string): readonly LedgerRecord[];
  /** Whether the base has this entry. */
  isMerged(id: string): boolean;
}

/** Puts signed files together, and checks every move in them again. `read` gives the bytes of a list's file. */
export function assembleLedger(
  files: readonly SignedFile[],
  damage: readonly Problem[],
  read: (path: string) => Uint8Array | undefined,
): Ledger {
  const fileOf = new Map<string, SignedFile>();
  for (const file of files) {
    for (const { id } of file.entries) if (!fileOf.get(id)?.merged) fileOf.set(id, file);
  }
  const entries = new Map(files.flatMap((file) => file.entries).sort(oldestFirst).map((entry) => [entry.id, entry]));
  const isMerged = (id: string): boolean => fileOf.get(id)?.merged ?? false;
  const { histories, illegal } = playAll([...entries.values()]);

  // A merged entry cannot be taken back, so an illegal one is ignored rather than reported as a problem.
  const problems = illegal.filter(({ entry }) => !isMerged(entry.id)).map(({ entry, why }): Problem => {
    const file = fileOf.get(entry.id)?.path;
    return {
      file,
      message: `${file} holds a ${entry.type} by ${entry.by.name} that is not allowed: ${why}`,
      fix: "bring back the ledger files that it rests on, or drop the commit that added it",
    };
  });
  const records = Map.groupBy(entries.values().filter((entry) => entry.type === "record"), ({ kind }) => kind);
  return {
    entries,
    histories,
    problems: [...damage, ...problems],
    records: (kind) => records.get(kind) ?? [],
    isMerged,
    ...runLists(read),
  };
}

/** Finds the one entry whose id starts like this. */
export function findEntry(ledger: Ledger, prefix: string): Entry {
  const found = [...ledger.entries.values().filter(({ id }) => prefix !== "" && id.startsWith(prefix.toLowerCase()))];
  if (found.length > 1) {
    throw new AssayError(
      `"${prefix}" starts several ids: ${listed(found.map(({ id }) => shortId(id)))}`,
      "give more of it",
    );
  }
  if (!found[0]) throw new AssayError(`No entry of the ledger has the id "${prefix}"`, "`assay claims` lists the ids");
  return found[0];
}

/** Finds a claim by the start of its id, or of the id of anything said of it. */
export function findClaim(ledger: Ledger, prefix: string): History {
  const entry = findEntry(ledger, prefix);
  const history = ledger.histories.get("claim" in entry ? entry.claim : entry.id);
  if (!history) throw new AssayError(`${shortId(entry.id)} is no claim`, "`assay claims` lists the claims");
  return history;
}

function playAll(all: readonly Entry[]): { histories: Map<string, History>; illegal: { entry: Entry; why: string }[] } {
  const histories = new Map<string, History>();
  const illegal: { entry: Entry; why: string }[] = [];
  const saidOf = Map.groupBy(all.filter((entry) => "claim" in entry), ({ claim }) => claim);
  for (const claim of all.filter((entry) => entry.type === "claim")) {
    const said = saidOf.get(claim.id) ?? [];
    saidOf.delete(claim.id);
    if (!isOfOneKind(claim)) {
      illegal.push({ entry: claim, why: "it mixes the members of a run, an approval and a verified task" });
      continue;
    }
    if (claim.predicate === "human-approved" && !claim.by.roles.includes("human")) {
      illegal.push({ entry: claim, why: "human-approved comes from humans alone" });
      continue;
    }
    const moves = said.filter((entry) => entry.type !== "replay");
    const { history, rejected } = historyOf(claim, moves, said.filter((entry) => entry.type === "replay"));
    histories.set(claim.id, history);
    illegal.push(...rejected.map(({ move, why }) => ({ entry: move, why })));
  }
  // An accept of a claim that is missing does no harm. A refutation of it would be lost unnoticed.
  for (const entry of [...saidOf.values()].flat()) {
    const harmless = entry.type === "replay" ? entry.agrees : entry.move === "accept";
    if (!harmless) illegal.push({ entry, why: `its claim ${shortId(entry.claim)} is not in the ledger` });
  }
  return { histories, illegal };
}

/** For display, and to make the order the same everywhere. No status rests on it. */
function oldestFirst(a: Entry, b: Entry): number {
  if (a.at !== b.at) return a.at < b.at ? -1 : 1;
  return a.id < b.id ? -1 : 1;
}
