import { join } from "../../../src/host/libraries/os_path.ts";
import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { assert } from "../../support/deps.ts";
import { PROJECT, TempRepo } from "../../support/temp_repo.ts";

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
    if (headers.get("authorization") !== `Bearer ${TOKEN}` && headers.get("private-token") !== TOKEN) {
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

/** Runs the steps of action.yml as GitHub's runner does. The one step that installs Deno is stood in for by a link. */
export async function runAction(job: TempRepo, { api, event, payload = event, commits, inputs = {}, env = {} }) {
  const action = parseYaml(await Deno.readTextFile(join(PROJECT, "action.yml")));
  const temp = await Deno.makeTempDir({ dir: job.scratch });
  const template = await Deno.readTextFile(new URL(`events/${payload}.json`, import.meta.url));
  await Deno.writeTextFile(join(temp, "event.json"), template.replace(/(HEAD|BASE)_SHA/g, (name) => commits[name]));
  await Deno.writeTextFile(join(temp, "summary.md"), "");
  const context = { "github.token": TOKEN, "github.action_path": PROJECT };
  const fill = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? assert.fail(`no ${name}`));
  for (const [name, input] of Object.entries(action.inputs)) {
    context[`inputs.${name}`] = inputs[name] ?? fill(input.default);
  }

  let [log, code] = ["", 0];
  for (const step of action.runs.steps) {
    if (step.uses) await Deno.symlink(Deno.execPath(), join(temp, step.with["deno-binary-name"]));
    const [, name, unwanted] = /^(\S+) != '(\w+)'$/.exec(step.if ?? "") ?? [];
    if (step.uses || code !== 0 || (step.if && context[name] === unwanted)) continue;
    await Deno.writeTextFile(join(temp, "output"), "");
    const script = `cd "${fill(step["working-directory"])}"\n${step.run}`;
    const done = await job.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script], {
      env: {
        PATH: `${temp}:${Deno.env.get("PATH")}`,
        GITHUB_ACTIONS: "true",
        GITHUB_API_URL: api.url,
        GITHUB_SERVER_URL: api.url,
        GITHUB_EVENT_NAME: event,
        GITHUB_EVENT_PATH: join(temp, "event.json"),
        GITHUB_OUTPUT: join(temp, "output"),
        GITHUB_REPOSITORY: "acme/shop",
        GITHUB_SHA: await job.git("rev-parse", "HEAD"),
        GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
        GITHUB_WORKSPACE: job.root,
        RUNNER_TEMP: temp,
        ...env,
        ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)])),
      },
    });
    [log, code] = [log + done.stdout + done.stderr, done.code];
    for (const [, key, value] of (await Deno.readTextFile(join(temp, "output"))).matchAll(/^(\w+)=(.*)$/gm)) {
      context[`steps.${step.id}.outputs.${key}`] = value;
    }
  }
  return { code, log, summary: await Deno.readTextFile(join(temp, "summary.md")) };
}
