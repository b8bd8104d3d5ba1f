import { askGit, records, type Repository } from "../../host/git/mod.ts";
import { sortedSet } from "../../host/mod.ts";

/** A name without an underscore, such as USER, is mostly a plain word where a file has it. */
const COMPOUND_NAME = /^(?!ASSAY_|GIT_|CLAUDE_|CODEX_|CURSOR_|AI_AGENT)[A-Z][A-Z\d]*_\w+$/;

/** The names of the variables that are set here and that a file of the project mentions, such as DATABASE_URL. */
export async function projectVariables(repo: Repository): Promise<string[]> {
  // A program may call the library with leave to read only a few.
  const isListable = Deno.permissions.querySync({ name: "env" }).state === "granted";
  const names = Object.keys(isListable ? Deno.env.toObject() : {}).filter((name) => COMPOUND_NAME.test(name));
  if (names.length === 0) return [];
  const plain = ["--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules"];
  const found = await askGit(repo, ["grep", "-IhowE", ...plain, names.join("|")]);
  return sortedSet(records(found ?? "", "\n"));
}
