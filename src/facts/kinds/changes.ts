import { parsePatch } from "../../host/libraries/patch.ts";
import * as v from "../../host/libraries/valibot.ts";
import { counted, listed, messageOf } from "../../host/mod.ts";
import { ancestryInput, commitInput } from "../ancestry.ts";
import { applyHunks } from "../hunks.ts";
import { type Context, defineKind, Inconclusive, type Kinds, type World } from "../kind.ts";
import { filledString } from "../params.ts";
import { readWhole, type Source } from "../source.ts";
import { CHEAP, strengthOf } from "../strength.ts";

const PATCH_SECONDS = 20;
const ANCESTOR_WEIGHT = 0.5;

type FilePatch = ReturnType<typeof parsePatch>[number];

/** The files as the patch has left them so far. Undefined for one that it removed. */
type Patched = Map<string, string | undefined>;

const patchApplies = defineKind({
  summary: "the file is a unified diff that applies cleanly, as by `git apply`",
  params: {},
  async judge(_, context) {
    const patches = patchesIn(await exactText(await context.subject()));
    const checkTime = context.timeLimit(PATCH_SECONDS);
    const patched: Patched = new Map();
    for (const patch of patches) {
      const problem = await apply(patch, patched, context, checkTime);
      if (problem) return { holds: false, actual: problem, detail: problem, strength: CHEAP };
    }
    // Only the lines that had to be there already say anything about the files.
    const matched = patches.flatMap(({ hunks }) => hunks).flatMap(({ lines }) => lines).filter((line) =>
      /^[ -]/.test(line)
    );
    const files = [...patched.keys()];
    return {
      holds: true,
      actual: files,
      detail: `it applies to ${counted(files.length, "file")}: ${listed(files)}`,
      strength: strengthOf(matched.map((line) => line.slice(1).trim()).join("")),
      about: files.map((file) => [`patch of ${file}`, 0, 1]),
    };
  },
});

function patchesIn(text: string): FilePatch[] {
  if (/^(GIT binary patch|Binary files .* differ)\r?$|^(index .*|new file mode) 1[26]0000$/m.test(text)) {
    throw new Inconclusive("patches of binary files, links and submodules are not supported");
  }
  let patches: FilePatch[];
  try {
    patches = parsePatch(text).filter(({ oldFileName, hunks }) => oldFileName !== undefined || hunks.length > 0);
  } catch (error) {
    throw new Inconclusive(`this is not a valid patch: ${messageOf(error)}`);
  }
  const changes = (patch: FilePatch): boolean =>
    patch.hunks.some(({ lines }) => lines.some((line) => /^[+-]/.test(line))) ||
    Boolean(patch.isRename || patch.isCopy || patch.newMode || patch.oldMode);
  const isWhole = ({ oldFileName, hunks }: FilePatch): boolean =>
    oldFileName !== undefined && hunks.every(({ oldStart }) => !Number.isNaN(oldStart));
  if (patches.length > 0 && patches.every((patch) => isWhole(patch) && changes(patch))) return patches;
  throw new Inconclusive("this is not a patch that names files and changes each of them");
}

/** Applies one file's part of a patch in memory. Gives the problem, if there is one. */
async function apply(
  patch: FilePatch,
  patched: Patched,
  context: Context,
  checkTime: () => void,
): Promise<string | undefined> {
  const textOf = async (path: string): Promise<string | undefined> => {
    if (patched.has(path)) return patched.get(path);
    const source = await context.openIfPresent(path);
    return source && exactText(source);
  };
  const [from, to] = endsOf(patch);
  const before = from === undefined ? "" : await textOf(from);
  if (before === undefined) return `${from} does not exist`;
  if (to !== undefined && to !== from && await textOf(to) !== undefined) return `${to} already exists`;

  const after = applyHunks(before, patch.hunks, checkTime);
  if ("problem" in after) return `${from ?? to}: ${after.problem}`;
  if (to === undefined && after.text !== "") return `${from} holds more than the patch removes`;
  if (from !== undefined && !patch.isCopy) patched.set(from, undefined);
  if (to !== undefined) patched.set(to, after.text);
}

/** The paths before and after, without their first folder, as `-p1` reads them. Undefined where there is no file. */
function endsOf(patch: FilePatch): [from: string | undefined, to: string | undefined] {
  const pathOf = (name = "", stamp = ""): string | undefined => {
    // `diff -N` marks a file that is not there with the start of the epoch.
    if (name === "/dev/null" || /^(1970-01-01|1969-12-31) /.test(stamp)) return undefined;
    const path = name.slice(name.indexOf("/") + 1);
    if (path === "" || /^\/|(^|\/)(\.\.|\.git)(\/|$)/.test(path)) throw new Inconclusive(`no patch may touch ${name}`);
    return path;
  };
  const from = patch.isCreate ? undefined : pathOf(patch.oldFileName, patch.oldHeader);
  const to = patch.isDelete ? undefined : pathOf(patch.newFileName, patch.newHeader);
  if (patch.isGit || from === undefined || to === undefined) return [from, to];
  // Outside git's format two names are one file: the new name, unless it only adds to the old, as in "a.c.new".
  const name = to.startsWith(from) ? from : to;
  return [name, name];
}

async function exactText(source: Source): Promise<string> {
  const bytes = await readWhole(source);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Inconclusive(`${source.input.path} is not UTF-8 text`);
  }
}

const revision = v.pipe(
  filledString,
  v.regex(/^[^\0]*$/, "this is no name of a commit\ngive an id, a branch or a tag"),
);

const commitAncestor = defineKind({
  summary: "`commit` is an ancestor of `of` (by default HEAD), or is that commit",
  params: { commit: revision, of: v.optional(revision, "HEAD") },
  async judge({ commit, of }, context) {
    const git: World["git"] = (args) => context.git(args);
    const engine = { name: "git", version: (await git(["version"])).stdout.replace("git version", "").trim() };
    const [older, newer] = [await commitInput(git, commit), await commitInput(git, of)];
    context.restsOn(older);
    if (newer.hash === "") context.restsOn(newer);
    const unknown = [older, newer].find(({ hash }) => hash === "");
    if (unknown) throw new Inconclusive(`this clone has no commit "${unknown.path}"`, engine);

    const answer = await ancestryInput(git, `${older.hash}..${of}`);
    context.restsOn(answer);
    const holds = answer.hash === "yes";
    const isShallow = (await git(["rev-parse", "--is-shallow-repository"])).stdout.trim() === "true";
    if (!holds && (answer.hash === "" || isShallow)) {
      throw new Inconclusive("this clone lacks part of the history: run `git fetch --unshallow`", engine);
    }
    const mergeBase = (await git(["merge-base", older.hash, newer.hash])).stdout.trim();
    const parting = mergeBase ? `their merge base is ${mergeBase.slice(0, 12)}` : "they share no history";
    return {
      holds,
      actual: { commit: older.hash, of: newer.hash, mergeBase: mergeBase || null },
      detail: `${older.hash.slice(0, 12)} is ${holds ? "" : "not "}in the history of ${of}${
        holds ? "" : `: ${parting}`
      }`,
      // "HEAD~3 is an ancestor of HEAD" is true of every repository.
      strength: /[~^@]/.test(commit) || older.hash === newer.hash ? CHEAP : { weight: ANCESTOR_WEIGHT },
      about: [[`commit ${older.hash}`, 0, 1]],
      reveals: [[`commit ${mergeBase}`, 0, 1]],
      engine,
    };
  },
});

/** Claims about patches and commits. */
export const CHANGE_KINDS: Kinds = { patch_applies: patchApplies, commit_ancestor: commitAncestor };
