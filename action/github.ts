import { AssayError, messageOf } from "../src/host/error.ts";
import type { Mark } from "../src/forge/mod.ts";
import { annotationLines } from "../src/render/annotations.ts";

const PAGE_SIZE = 100;
const ATTEMPTS = 3;

/** A variable that the runner or the action sets. */
export function variable(name: string): string {
  const value = Deno.env.get(name);
  if (value) return value;
  throw new AssayError(`${name} is empty`, "run this as a step of a workflow, and leave no input empty");
}

/** The job's token lacks a permission. A rate limit has the same status, and is not this. */
export class NotPermitted extends AssayError {}

/** Puts a message on the run's page. */
export function annotate(severity: Mark["severity"], title: string, message: string): void {
  console.log(annotationLines([{ severity, title, message }]).join("\n"));
}

/** An error as one line, with its hint. */
export function withHint(error: unknown): string {
  return error instanceof AssayError ? `${error.message}: ${error.hint}` : messageOf(error);
}

/** Waits. */
export function pause(seconds: number): Promise<void> {
  return new Promise((done) => setTimeout(done, seconds * 1000));
}

/** Calls the API of this run's repository, and tries again after a passing fault. */
export async function request<Answer>(path: string, method: "GET" | "POST" = "GET"): Promise<Answer> {
  const url = `${variable("GITHUB_API_URL")}/repos/${variable("GITHUB_REPOSITORY")}/${path}`;
  const headers = { authorization: `Bearer ${variable("ASSAY_TOKEN")}`, accept: "application/vnd.github+json" };
  for (let attempt = 1;; attempt++) {
    const { status, text } = await fetch(url, { method, headers, signal: AbortSignal.timeout(60_000) })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch((error) => ({ status: undefined, text: messageOf(error) }));
    if (status !== undefined && status < 300) return JSON.parse(text || "null");
    const isPassing = status === undefined || status >= 500 || status === 429;
    if (!isPassing || attempt === ATTEMPTS) {
      const needs = path.startsWith("actions/")
        ? `actions: ${method === "GET" ? "read" : "write"}`
        : "pull-requests: read";
      throw new (status === 403 && text.includes("Resource not accessible") ? NotPermitted : AssayError)(
        `GitHub answered ${method} ${path} with ${status ?? "nothing"} (${text.slice(0, 200)})`,
        isPassing ? "run the job again" : `see that the job has the permission \`${needs}\``,
      );
    }
    await pause(attempt);
  }
}

/** Every item of a list that comes in pages. `key` names the list, where a page is an object. */
export async function everyPage<Item>(path: string, key?: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1;; page++) {
    const paged = `${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}`;
    const more = key ? (await request<Record<string, Item[]>>(paged))[key]! : await request<Item[]>(paged);
    items.push(...more);
    if (more.length < PAGE_SIZE) return items;
  }
}
