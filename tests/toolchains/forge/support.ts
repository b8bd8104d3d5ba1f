import { join } from "../../../src/host/libraries/os_path.ts";
import { TempRepo } from "../../support/temp_repo.ts";

export const TOKEN = "token-of-the-mock-forge";

/** A program that .ci/install-forge has installed. */
export function tool(name: string) {
  return join(Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME"), ".cache"), "assay-forge", "bin", name);
}

/** An API on loopback. A route is a value, a list that is served in pages, or a function that gives either. */
export function mockApi(routes: Record<string, unknown>) {
  const calls: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url, method, headers }) => {
    const { pathname, searchParams } = new URL(url);
    calls.push(`${method} ${pathname}`);
    if (headers.get("authorization") !== `Bearer ${TOKEN}`) {
      return Response.json({ message: "Bad credentials" }, { status: 401 });
    }
    const route = routes[calls.at(-1)] ?? Response.json({ message: "Not Found" }, { status: 404 });
    const answer = typeof route === "function" ? route(searchParams) : route;
    if (answer instanceof Response) return answer;
    const [size, page] = [Number(searchParams.get("per_page") ?? 20), Number(searchParams.get("page") ?? 1)];
    return Response.json(Array.isArray(answer) ? answer.slice(size * (page - 1), size * page) : answer);
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, calls, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** A checkout as a CI runner makes it: one commit, detached, and none of the other branches. */
export async function checkOut(origin: TempRepo, commit: string, ...fetchOptions: string[]) {
  const folder = await Deno.makeTempDir({ dir: origin.scratch });
  const job = new TempRepo(folder, join(folder, "repo"), join(folder, "keys"));
  await origin.git("init", "-q", job.root);
  await job.git("remote", "add", "origin", `file://${origin.root}`);
  await job.git("fetch", "-q", "--no-tags", ...fetchOptions, "origin", commit);
  await job.git("checkout", "-q", "--detach", commit);
  return job;
}

/** The merge of a commit into another, as forges make it for their pipelines. It is on no branch. */
export async function mergeOf(origin: TempRepo, base: string, head: string) {
  const tree = await origin.git("merge-tree", "--write-tree", base, head);
  return origin.git("commit-tree", tree, "-p", base, "-p", head, "-m", "merge");
}
