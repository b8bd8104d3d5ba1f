import { ci } from "../../mod.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { shop } from "../support/shop.ts";

export const ROSTER = {
  lead: { roles: ["human"], github: "Lead-Login", gitlab: "lead.lab" },
  second: { roles: ["human"], github: "second" },
  helper: { roles: ["reviewer"], github: "helper[bot]" },
};

/** The shop with people on its roster who have logins, and one commit on `work` that appends to a file. */
export async function pullRequest(path: string, { files = {}, policy = {} } = {}) {
  const repo = await shop({ files, policy: { identities: ROSTER, ...policy } });
  await repo.append(path, "// changed\n");
  return Object.assign(repo, { head: await repo.commit() });
}

/** One item of GitHub's list of reviews. */
export function review(commit_id, state = "APPROVED", login = "lead-login", more = {}) {
  return { user: { login }, state, commit_id, body: "", ...more };
}

/** Saves reviews outside the checkout, and gives the options that name them. */
export async function withReviews(repo, reviews: unknown, author = "visitor") {
  const file = join(repo.scratch, "reviews.json");
  await Deno.writeTextFile(file, typeof reviews === "string" ? reviews : JSON.stringify(reviews));
  return { cwd: repo.root, base: "main", reviews: file, author };
}

/** Runs `ci` with these reviews. */
export async function runCi(repo, reviews: unknown = [], options = {}) {
  return ci({ ...await withReviews(repo, reviews), ...options });
}

/** A check that runs a few lines of JavaScript in the project's folder. */
export function script(code: string, predicate = "build-ok") {
  return { predicate, run: ["deno", "eval", "--no-lock", code] };
}

export function openRows({ rows }) {
  return rows.filter(({ status }) => status !== "ok").map((row) => `${row.status} ${row.predicate} ${row.module}`);
}
