// A partial clone gets content from its remote when that is needed. Only `ci` lets git do so.

import type { Base } from "./base.ts";
import { askGit } from "./git.ts";
import { records } from "./output.ts";
import type { Repository } from "./repository.ts";

/** Fetches in one request what a partial clone lacks of the files to compare. Git would ask for them one by one. */
export async function fetchComparedFiles(repo: Repository, { tip, mergeBase, head }: Base): Promise<void> {
  const promisors = await askGit(repo, ["config", "--type=bool", "--get-regexp", "^remote\\..*\\.promisor$"]);
  const remote = promisors?.match(/^remote\.(.+)\.promisor true$/m)?.[1];
  if (remote === undefined) return;
  const trees = [`${mergeBase}:${repo.prefix}`, `${head}:${repo.prefix}`, `${tip}:${repo.prefix}.assay`];
  const listing = await repo.git(["rev-list", "--objects", "--missing=print", "--ignore-missing", ...trees, "--"]);
  const missing = records(listing, "\n").filter((line) => line.startsWith("?")).map((line) => line.slice(1));
  if (missing.length === 0) return;
  // These are the options of git's own lazy fetch.
  const options = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
  await repo.git(["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-auto-gc", ...options, "--", remote], {
    stdin: `${missing.join("\n")}\n`,
  });
}
