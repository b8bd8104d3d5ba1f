import { fitInto, type Forge, githubWorkflows, gitlabJob, type PipelineFit } from "../../forge/mod.ts";
import { entryAt, readIfPresent, refuseLink } from "../../host/disk/mod.ts";
import { askGit, defaultBase, type Repository, tryGit } from "../../host/git/mod.ts";
import { dirname, join, resolve } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, foldersAbove, isRecord, messageOf, VERSION } from "../../host/mod.ts";
import type { SetupStep } from "../commands/set_up_agents.ts";
import { ownCommit, sharedModule } from "./entry_point.ts";

/** No account can have this name, so that a workflow which still holds it runs nobody's code. */
const UNKNOWN_ACTION = `__OWNER__/assay@v${VERSION}`;

const SOURCES: Readonly<Record<Forge, { form: RegExp; example: string }>> = {
  github: { form: /^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/, example: "OWNER/REPO@REF" },
  gitlab: { form: /^(jsr:\S+@\d\S*|(https|file):\/\/\S+|\/.+)$/, example: "https://HOST/PATH/cli.ts" },
};

const PIPELINE = ".gitlab-ci.yml";

const TEMPLATES = { github: githubWorkflows, gitlab: gitlabJob };

/** The top folder of a project's repository, where forges look for their files. */
export function topOf({ root, prefix }: Repository): string {
  return resolve(root, prefix.replace(/[^/]+/g, ".."));
}

/** The forge that a repository appears to live on. */
export async function forgeOf(repo: Repository): Promise<Forge> {
  const origin = await originOf(repo);
  if (/gitlab|github/i.test(origin)) return /^[^/]*(\/\/)?[^/]*gitlab/i.test(origin) ? "gitlab" : "github";
  return entryAt(join(topOf(repo), PIPELINE)) ? "gitlab" : "github";
}

/** The branch that changes are merged into, as far as that can be told. */
export async function protectedBranch(repo: Repository): Promise<string> {
  const base = await defaultBase(repo).catch(() => undefined);
  const current = await askGit(repo, ["symbolic-ref", "--quiet", "--short", "HEAD"]);
  return base?.ref.replace(/^[^/]+\//, "") ?? current?.trim() ?? "main";
}

/** Whether the file that gates is there. */
export function hasWorkflow(repo: Repository, forge: Forge): boolean {
  const [first = ""] = Object.keys(TEMPLATES[forge]({ source: "", branch: "", folder: "." }));
  return entryAt(join(topOf(repo), first)) !== undefined;
}

/** Refuses a source that the forge could not run. */
export function checkSource(forge: Forge, source: string): void {
  const { form, example } = SOURCES[forge];
  if (!form.test(source)) throw new AssayError(`"${source}" does not say where Assay is`, `write it like ${example}`);
}

/** Writes the forge's CI definitions. A file that is there already stays as it is. */
export async function writeWorkflow(repo: Repository, forge: Forge, from: string | undefined): Promise<SetupStep[]> {
  const source = from ?? (forge === "github" ? await ownAction() : await sharedModule() ?? "");
  const folder = repo.prefix.slice(0, -1) || ".";
  const top = topOf(repo);
  const fit = forge === "gitlab" ? await fitIntoPipeline(top) : undefined;
  const files = TEMPLATES[forge]({ source, branch: await protectedBranch(repo), folder, stage: fit?.stage });
  return Object.entries(files).map(([name, text]): SetupStep => {
    const [file, path] = [join(top, name), repo.prefix.replace(/[^/]+/g, "..") + name];
    [name, ...foldersAbove(name)].slice(0, -1).forEach((part) => refuseLink(join(top, part)));
    if (entryAt(file)) return { path, action: "kept", note: name === PIPELINE && fit?.todo.join("; ") || undefined };
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeTextFileSync(file, text, { createNew: true });
    const todo = [
      text.includes("# Install the project's") && "add the steps that install your dependencies",
      text.includes(UNKNOWN_ACTION) && "replace __OWNER__ with the account that holds Assay",
      text.includes("ASSAY_GITLAB_TOKEN") && "set the variable ASSAY_GITLAB_TOKEN, and do not protect it",
      text.includes('ASSAY_PACKAGE: ""') && "set ASSAY_PACKAGE to the URL of Assay's cli.ts",
    ];
    return { path, action: "created", note: todo.filter(Boolean).join("; ") || undefined };
  });
}

/** Reads the project's own pipeline, if it has one. */
async function fitIntoPipeline(top: string): Promise<PipelineFit | undefined> {
  const bytes = readIfPresent(join(top, PIPELINE));
  if (!bytes) return undefined;
  const { yamlDocuments } = await import("../../facts/mod.ts");
  try {
    // A header that declares inputs may come first.
    const pipeline = yamlDocuments(decodeText(bytes)).at(-1);
    return fitInto(isRecord(pipeline) ? pipeline : {});
  } catch (error) {
    throw new AssayError(`${PIPELINE} is not YAML (${messageOf(error).split("\n")[0]})`, "mend it, and run this again");
  }
}

/** The action of the very commit that this Assay is. */
async function ownAction(): Promise<string> {
  const own = await ownCommit();
  return own ? `${own.repository}@${own.commit}` : UNKNOWN_ACTION;
}

async function originOf(repo: Repository): Promise<string> {
  return (await tryGit(repo, ["config", "remote.origin.url"])).stdout.trim();
}
