import { AssayError, messageOf } from "../src/host/error.ts";

const PAGE_SIZE = 100;
const ATTEMPTS = 3;

/** A variable that the runner or the action sets. */
export function variable(name: string): string {
  const value = Deno.env.get(name);
  if (value) return value;
  throw new AssayError(`${name} is empty`, "run this as a step of a workflow, and leave no input empty");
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
      const needs = path.startsWith("actions/") ? "actions: write" : "pull-requests: read";
      throw new AssayError(
        `GitHub answered ${method} ${path} with ${status ?? "nothing"} (${text.slice(0, 200)})`,
        isPassing ? "run the job again" : `see that the job has the permission \`${needs}\``,
      );
    }
    await pause(attempt);
  }
}

/** Every item of a list that comes in pages. */
export async function everyPage<Item>(path: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1;; page++) {
    const more = await request<Item[]>(`${path}?per_page=${PAGE_SIZE}&page=${page}`);
    items.push(...more);
    if (more.length < PAGE_SIZE) return items;
  }
}
