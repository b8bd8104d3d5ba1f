// Reads the repository in the current folder in every way that the gate does, and prints the changed paths.

import { resolveBase } from "../../src/host/git/base.ts";
import { readFileAt } from "../../src/host/git/blobs.ts";
import { snapshotPair } from "../../src/snapshot/io/commit_tree.ts";
import {
  filesAddedBetween,
  firstParentHistory,
  pathsChangedBetween,
  recentCommits,
} from "../../src/host/git/history.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { differingPaths } from "../../src/snapshot/snapshot.ts";

const repo = await openRepository(".");
const { tip, mergeBase, head } = await resolveBase(repo);
const [{ before, after }] = await Promise.all([
  snapshotPair(repo, mergeBase),
  readFileAt(repo, tip, "assay.json"),
  recentCommits(repo, head),
  filesAddedBetween(repo, mergeBase, head, "."),
  pathsChangedBetween(repo, mergeBase, head),
  firstParentHistory(repo, head, 5),
]);
console.log(differingPaths(before, after).join(" "));
