// A checkout's clone in a temporary folder, so that nothing is ever written to the checkout itself.

import { decodeText } from "../../src/host/text.ts";
import { basename, join, resolve } from "../../src/host/libraries/os_path.ts";

const GIT_SETTINGS = ["user.name=bench", "user.email=bench@example.test", "commit.gpgsign=false", "gc.auto=0"]
  .flatMap((setting) => ["-c", setting]);

/** Starts on `main`, at the checkout's last commit. Use it with `using`. */
export class Clone {
  readonly #scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "assay-bench-" }));
  readonly root: string = join(this.#scratch, "repo");
  /** The folder of private keys. */
  readonly home: string = join(this.#scratch, "keys");
  readonly name: string;

  constructor(checkout: string) {
    this.name = basename(resolve(checkout));
    Deno.mkdirSync(this.root);
    try {
      this.git("clone", "--quiet", "--shared", resolve(checkout), ".");
      this.git("checkout", "--quiet", "-B", "main");
    } catch (error) {
      this[Symbol.dispose]();
      throw error;
    }
  }

  /** The options for a call of the library here. */
  get options(): { cwd: string; home: string; base: string } {
    return { cwd: this.root, home: this.home, base: "main" };
  }

  path(path: string): string {
    return join(this.root, path);
  }

  /** Commits everything under the last commit's date, since churn is counted back from the base's. */
  commitBackdated(): void {
    const env = { GIT_COMMITTER_DATE: this.git("log", "-1", "--format=%cI") };
    this.git("add", "--all");
    this.#git(["commit", "--quiet", "--no-verify", "--allow-empty", "-m", "Adopt Assay"], env);
  }

  /** Adds a blank line to each file, and puts them back when the result is disposed of. */
  edit(paths: readonly string[]): Disposable {
    const originals = paths.map((path) => [this.path(path), Deno.readFileSync(this.path(path))] as const);
    for (const [location] of originals) Deno.writeTextFileSync(location, "\n", { append: true });
    return { [Symbol.dispose]: () => originals.forEach(([location, bytes]) => Deno.writeFileSync(location, bytes)) };
  }

  git(...args: string[]): string {
    return this.#git(args, {});
  }

  #git(args: readonly string[], env: Record<string, string>): string {
    const command = new Deno.Command("git", { args: [...GIT_SETTINGS, ...args], cwd: this.root, env });
    const { success, stdout, stderr } = command.outputSync();
    if (!success) throw new Error(`git ${args[0]} failed on ${this.name}: ${decodeText(stderr).trim()}`);
    return decodeText(stdout).trim();
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#scratch, { recursive: true });
  }
}
