// Looks at the project to see which recorded inputs have changed. It only reads, and loads no checker.

import type { Case } from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { chunksAt, isAbsence } from "../../host/disk/mod.ts";
import { type Repository, tryGit } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, canonicalJson } from "../../host/mod.ts";
import { freshness } from "../../ledger/mod.ts";
import { hashChunks } from "../../snapshot/mod.ts";
import { ancestryInput, commitInput } from "../ancestry.ts";
import { changeInput } from "../change/view.ts";
import { coneInput } from "../code_files.ts";
import type { FactInput } from "../fact.ts";
import { Inconclusive, type World } from "../kind.ts";
import type { DatedBatch, RecordedBatch } from "../recorded.ts";
import { Folder } from "./folder.ts";

/** The project as it is now. The graph and the change are asked for only if a fact rests on them. */
export interface Present {
  readonly repo: Repository;
  graph(): Graph | Promise<Graph>;
  change(): Case | Promise<Case>;
}

/** Finds which inputs of each batch have changed. Each is looked at once. */
export async function dateBatches(batches: readonly RecordedBatch[], present: Present): Promise<DatedBatch[]> {
  const states = new Map<string, string | undefined>();
  const dated: DatedBatch[] = [];
  for (const batch of batches) {
    const changed = new Set<number>();
    for (const [position, input] of batch.receipt.inputs.entries()) {
      const key = canonicalJson([batch.folder, input.type, input.path]);
      if (!states.has(key)) states.set(key, await stateOf(input, batch.folder, present));
      const was = input.type === "file" ? input.blake3 : input.hash;
      if (freshness(was, states.get(key)) !== "fresh") changed.add(position);
    }
    dated.push({ ...batch, changed });
  }
  return dated;
}

async function stateOf({ type, path }: FactInput, folder: string, present: Present): Promise<string | undefined> {
  const { repo } = present;
  const git: World["git"] = (args) => tryGit(repo, args);
  if (path.includes("\0")) return undefined;
  if (type === "cone") return coneInput(await present.graph(), path).hash;
  if (type === "change") return changeInput(await present.change()).hash;
  if (type === "commit") return (await commitInput(git, path)).hash;
  if (type === "ancestry") return (await ancestryInput(git, path)).hash;
  try {
    return hashAt(await new Folder(join(repo.root, folder), repo.root).locate(path));
  } catch (error) {
    if (error instanceof AssayError || error instanceof Inconclusive) return undefined;
    throw error;
  }
}

/** Empty if nothing is there, and undefined if what is there cannot be read. */
function hashAt(location: string): string | undefined {
  try {
    return Deno.statSync(location).isFile ? hashChunks(chunksAt(location)) : undefined;
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return isAbsence(error) ? "" : undefined;
  }
}
