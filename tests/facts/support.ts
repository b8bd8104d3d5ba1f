import { join } from "../../src/host/libraries/os_path.ts";
import { checkFacts, type CheckFactsOptions } from "../../mod.ts";
import { addKey } from "../../src/setup/commands/keys.ts";
import { type Files, TempRepo } from "../support/temp_repo.ts";

export const MZ = Uint8Array.of(0x4d, 0x5a, 0x90, 0x00);

/** A temporary folder with these files, which is no repository. */
export async function folderWith(files: Files) {
  const scratch = await Deno.realPath(await Deno.makeTempDir({ prefix: "assay-test-" }));
  const folder = new TempRepo(scratch, join(scratch, "files"), join(scratch, "keys"));
  await Deno.mkdir(folder.root);
  await folder.writeAll(files);
  return folder;
}

/** Checks claims about the first of some files. */
export async function check(files: Files, claims: unknown[], options: CheckFactsOptions = {}) {
  await using folder = await folderWith(files);
  return await checkFacts(claims, { cwd: folder.root, file: Object.keys(files)[0], ...options });
}

/** The result of one claim about the first of some files. */
export async function resultOf(files: Files, claim: unknown) {
  return (await check(files, [claim])).results[0]!;
}

export async function verdictsOf(files: Files, claims: unknown[]) {
  return (await check(files, claims)).results.map(({ verdict }) => verdict);
}

export async function weightsOf(files: Files, claims: unknown[], options: CheckFactsOptions = {}) {
  return (await check(files, claims, options)).results.map(({ weight }) => weight);
}

export function bytesAt(offset: number | string, expected: string, rest = {}) {
  return { kind: "bytes_at", offset, expected, ...rest };
}

/** A repository on a branch, whose base has these files and a roster with a doer and a runner. */
export async function projectWith(files: Files, policy = {}) {
  const repo = await TempRepo.create({ ...files, "assay.json": JSON.stringify(policy) });
  await addKey("bot", { ...asBot(repo), roles: ["doer"] });
  await addKey("ci", { ...asBot(repo), roles: ["runner"] });
  await repo.commit();
  await repo.git("switch", "-qc", "work");
  return repo;
}

export function asBot(repo: TempRepo, folder = ".") {
  return { cwd: repo.path(folder), home: repo.home, as: "bot" };
}
