import { dirname, join } from "../../src/host/libraries/os_path.ts";
import { assert } from "./deps.ts";

/** The folder of Assay's own checkout. */
export const PROJECT = join(import.meta.dirname!, "..", "..");
export const GATE_ONLY = ["--allow-read", "--allow-run=git"];

export type Files = Record<string, string | Uint8Array>;

/** A real git repository in a temporary folder, with its own folder for keys. Use it with `await using`. */
export class TempRepo {
  constructor(readonly scratch: string, readonly root: string, readonly home: string) {}

  /** A repository on `main` with these files written, and no commit yet. */
  static async create(files: Files = {}) {
    const scratch = await Deno.realPath(await Deno.makeTempDir({ prefix: "assay-test-" }));
    const repo = new TempRepo(scratch, join(scratch, "repo"), join(scratch, "keys"));
    await Deno.mkdir(repo.root);
    await repo.git("init", "-qb", "main");
    await repo.writeAll(files);
    return repo;
  }

  /** A repository whose `main` has these files as its one commit. */
  static async committed(files: Files) {
    const repo = await TempRepo.create(files);
    await repo.commit();
    return repo;
  }

  /** The environment of every process that a test starts here. */
  get env(): Record<string, string> {
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !/^(GIT|GITHUB|ASSAY)_/.test(name));
    return {
      ...Object.fromEntries(inherited),
      ASSAY_HOME: this.home,
      NO_COLOR: "1",
      GIT_CONFIG_GLOBAL: join(this.scratch, "gitconfig"),
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_AUTHOR_NAME: "test",
      GIT_AUTHOR_EMAIL: "test@example.test",
      GIT_COMMITTER_NAME: "test",
      GIT_COMMITTER_EMAIL: "test@example.test",
    };
  }

  async run(argv: string[], { cwd = ".", env = {}, stdin = "" } = {}) {
    const child = new Deno.Command(argv[0]!, {
      args: argv.slice(1),
      cwd: this.path(cwd),
      env: { ...this.env, ...env },
      clearEnv: true,
      stdin: stdin ? "piped" : "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const [{ code, stdout, stderr }] = await Promise.all([
      child.output(),
      stdin && new Blob([stdin]).stream().pipeTo(child.stdin),
    ]);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** Runs the command line as a user would. */
  cli(args: string[], { grants = ["-A"], ...options }: { grants?: string[] } & Parameters<TempRepo["run"]>[1] = {}) {
    return this.run([Deno.execPath(), "run", "-q", ...grants, join(PROJECT, "cli.ts"), ...args], options);
  }

  async git(...args: string[]) {
    const { code, stdout, stderr } = await this.run(["git", ...args]);
    assert.equal(code, 0, `git ${args.join(" ")}: ${stderr}`);
    return stdout.trim();
  }

  /** Commits everything, and returns the commit's id. */
  async commit(message = "step") {
    await this.git("add", "-A");
    await this.git("commit", "-qm", message, "--allow-empty");
    return this.git("rev-parse", "HEAD");
  }

  /** A fresh clone that holds no keys. It is removed with this repository. */
  async clone(...options: string[]) {
    const folder = await Deno.makeTempDir({ dir: this.scratch });
    const clone = new TempRepo(folder, join(folder, "repo"), join(folder, "keys"));
    await this.git("clone", "-q", "--no-local", ...options, this.root, clone.root);
    return clone;
  }

  path(path: string) {
    return join(this.root, path);
  }

  read(path: string) {
    return Deno.readTextFile(this.path(path));
  }

  async write(path: string, content: string | Uint8Array) {
    await Deno.mkdir(dirname(this.path(path)), { recursive: true });
    await Deno.writeFile(this.path(path), typeof content === "string" ? new TextEncoder().encode(content) : content);
  }

  async writeAll(files: Files) {
    for (const [path, content] of Object.entries(files)) await this.write(path, content);
  }

  async append(path: string, text = "\n") {
    await this.write(path, await this.read(path) + text);
  }

  async replace(path: string, old: string, replacement: string) {
    const text = await this.read(path);
    assert.ok(text.includes(old), `${path} does not hold ${old}`);
    await this.write(path, text.replaceAll(old, () => replacement));
  }

  remove(path: string) {
    return Deno.remove(this.path(path), { recursive: true });
  }

  [Symbol.asyncDispose]() {
    return Deno.remove(this.scratch, { recursive: true });
  }
}
