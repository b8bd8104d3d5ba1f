// As much of GitHub's runner as action.yml uses. Its scripts really run; the actions that it nests are stood in for.

import { join } from "../../../src/host/libraries/os_path.ts";
import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { assert } from "../../support/deps.ts";
import { PROJECT, type TempRepo } from "../../support/temp_repo.ts";
import { TOKEN } from "./support.ts";

/** The value of an expression. A name that has no value is empty. */
export function evaluate(expression: string, context: Record<string, unknown>) {
  const code = expression.replace(/'[^']*'|always\(\)|[a-z][\w.-]*/g, (word) => {
    if (word.startsWith("'")) return word;
    return JSON.stringify(word === "always()" || (word.split(".").reduce((at, key) => at?.[key], context) ?? ""));
  });
  return new Function(`return ${code}`)();
}

/** A repository's artifacts and cache. Each is a copy of a folder. */
export class Storage {
  artifacts = [];
  caches = [];

  constructor(private readonly repo: TempRepo) {}

  /** Does what one of GitHub's own actions does, and says whether it succeeded. */
  async use(action: string, inputs, run) {
    const { name, path, key, pattern } = inputs;
    if (action === "actions/upload-artifact") {
      const folder = await this.#keep(path);
      if (!folder) return true;
      this.artifacts = this.artifacts.filter((each) => each.workflow_run.id !== run.id || each.name !== name);
      this.artifacts.push({ name, folder, expired: false, created_at: new Date().toISOString(), workflow_run: run });
    } else if (action === "actions/download-artifact") {
      const found = this.artifacts.filter((each) =>
        each.workflow_run.id === Number(inputs["run-id"] ?? run.id) &&
        (name ? each.name === name : each.name.startsWith(pattern.slice(0, -1)))
      );
      for (const { folder } of found) await this.#copy(folder, path);
      return !name || found.length > 0;
    } else if (action === "actions/cache/save") {
      const folder = await this.#keep(path);
      if (folder) this.caches.push({ key, path, folder });
    } else {
      assert.equal(action, "actions/cache/restore");
      const found = this.caches.findLast((each) => each.path === path && each.key.startsWith(inputs["restore-keys"]));
      if (found) await this.#copy(found.folder, path);
    }
    return true;
  }

  async #keep(path: string) {
    const folder = await Deno.makeTempDir({ dir: this.repo.scratch });
    return await this.#copy(path, folder) ? folder : undefined;
  }

  async #copy(from: string, to: string) {
    await Deno.mkdir(to, { recursive: true });
    return (await this.repo.run(["cp", "-R", `${from}/.`, to])).code === 0;
  }
}

/** A payload of events/, for these commits. */
export async function payloadOf(name: string, commits) {
  const template = await Deno.readTextFile(new URL(`events/${name}.json`, import.meta.url));
  return JSON.parse(template.replace(/(HEAD|BASE)_SHA/g, (name) => commits[name]));
}

/** Runs the steps of action.yml in a checkout. With `hasDeno`, the runner has our version of Deno already. */
export async function runAction(job: TempRepo, options) {
  const { api, event, payload, inputs = {}, env = {}, hasDeno = false } = options;
  const { storage = new Storage(job), run = { id: 1, run_attempt: 1 }, temp = join(job.scratch, "temp") } = options;
  const action = parseYaml(await Deno.readTextFile(join(PROJECT, "action.yml")));
  await job.run(["rm", "-rf", temp]);
  await Deno.mkdir(temp);
  await Deno.writeTextFile(join(temp, "event.json"), JSON.stringify(payload));
  await Deno.writeTextFile(join(temp, "summary.md"), "");

  const github = { token: TOKEN, action_path: PROJECT, run_attempt: String(run.run_attempt) };
  const context = { github, strategy: { "job-index": 0 }, inputs: {}, steps: {} };
  const fill = (text) => String(text).replace(/\$\{\{ (.+?) \}\}/g, (_, expression) => evaluate(expression, context));
  const filled = (values = {}) => Object.fromEntries(Object.entries(values).map(([name, text]) => [name, fill(text)]));
  for (const [name, input] of Object.entries(action.inputs)) context.inputs[name] = inputs[name] ?? fill(input.default);

  let [log, code, path] = ["", 0, Deno.env.get("PATH")];
  for (const step of action.runs.steps) {
    if (code !== 0 && !step.if?.includes("always()") || !evaluate(step.if ?? "always()", context)) continue;
    const [nested] = step.uses?.split("@") ?? [];
    if (nested === "denoland/setup-deno") {
      // As its src/install.ts does, which returns a Deno of the tool cache before it would rename it.
      await Deno.symlink(Deno.execPath(), join(temp, hasDeno ? "deno" : step.with["deno-binary-name"]));
      path = `${temp}:${path}`;
    } else if (nested) {
      if (!await storage.use(nested, filled(step.with), run) && !step["continue-on-error"]) code ||= 1;
    } else {
      await Deno.writeTextFile(join(temp, "output"), "");
      const script = `cd "${fill(step["working-directory"] ?? ".")}"\n${step.run}`;
      const done = await job.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script], {
        env: {
          PATH: path,
          CI: "true",
          GITHUB_ACTIONS: "true",
          GITHUB_API_URL: api.url,
          GITHUB_SERVER_URL: api.url,
          GITHUB_EVENT_NAME: event,
          GITHUB_EVENT_PATH: join(temp, "event.json"),
          GITHUB_JOB: "job",
          GITHUB_OUTPUT: join(temp, "output"),
          GITHUB_REPOSITORY: "acme/shop",
          GITHUB_RUN_ID: String(run.id),
          GITHUB_SHA: await job.git("rev-parse", "HEAD"),
          GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
          GITHUB_WORKSPACE: job.root,
          RUNNER_ARCH: "X64",
          RUNNER_OS: "Linux",
          RUNNER_TEMP: temp,
          ...env,
          ...filled(step.env),
        },
      });
      [log, code] = [log + done.stdout + done.stderr, code || done.code];
      const lines = (await Deno.readTextFile(join(temp, "output"))).matchAll(/^([\w-]+)=(.*)$/gm);
      context.steps[step.id] = { outputs: Object.fromEntries(lines.map(([, name, value]) => [name, value])) };
    }
  }
  return {
    code,
    log,
    summary: await Deno.readTextFile(join(temp, "summary.md")),
    outputs: context.steps.forge.outputs,
  };
}
