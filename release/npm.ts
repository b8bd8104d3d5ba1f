// Packs the staged package for npm, as assay.tgz. Its `assay` runs on Deno's own npm package.

import manifest from "../deno.json" with { type: "json" };
import { VALUE_FLAGS } from "../src/cli/arguments.ts";
import { COMMANDS } from "../src/cli/commands.ts";
import { GRANTS, WIDER_NEEDS } from "../src/cli/grants.ts";
import { dirname, join } from "../src/host/libraries/os_path.ts";
import { captureProcess } from "../src/host/process/mod.ts";
import { type OwnCommit, ownCommit } from "../src/setup/io/entry_point.ts";
import { STAGED } from "./stage.ts";
import { filesUnder, writeJson } from "./workspace.ts";

/** Exact, since the launcher calls into that package. */
const DENO_VERSION = "2.9.6";

/** Writes the tarball. `origin` is what the workflows that it writes will run. */
export async function pack(staged: string, tarball: string, origin: OwnCommit | undefined): Promise<void> {
  const folder = await Deno.makeTempDir({ prefix: "assay-npm-" });
  try {
    for (const path of filesUnder(staged, ".").filter((path) => path !== "./deno.json")) {
      await Deno.mkdir(dirname(join(folder, path)), { recursive: true });
      await Deno.copyFile(join(staged, path), join(folder, path));
    }
    await Deno.copyFile(join(import.meta.dirname!, "launcher.cjs"), join(folder, "assay.cjs"));
    await writeJson(join(folder, "grants.json"), grantsTable());
    await writeJson(join(folder, "package.json"), packageJson(origin));
    await Deno.copyFile(join(folder, await npmPack(folder)), tarball);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** The command line's table of permissions, in a form that Node can read. */
function grantsTable(): object {
  const commands = COMMANDS.map(({ name, needs }) => {
    const wider = Object.entries(WIDER_NEEDS[name] ?? {}).map(([word, needs]) => [word, GRANTS[needs]]);
    return [name, { usual: GRANTS[needs], wider: Object.fromEntries(wider) }];
  });
  return { commands: Object.fromEntries(commands), valueFlags: VALUE_FLAGS };
}

function packageJson(origin: OwnCommit | undefined): object {
  const { name, version, license } = manifest;
  return {
    name,
    version,
    description: "A merge gate that shows whether the tests hold a change, and sends a reviewer to the rest",
    license,
    repository: origin && { type: "git", url: `git+https://github.com/${origin.repository}.git` },
    gitHead: origin?.commit,
    type: "module",
    bin: { assay: "assay.cjs" },
    // The library needs Deno, so Node can import nothing of it.
    exports: {},
    engines: { node: ">=20" },
    dependencies: { deno: DENO_VERSION },
    // Deno cannot read the archives in which Yarn keeps packages.
    preferUnplugged: true,
  };
}

/** Returns the name of the file that npm wrote. */
async function npmPack(cwd: string): Promise<string> {
  const request = { argv: ["npm", "pack", "--json"], cwd, env: Deno.env.toObject() };
  const { exitCode, stdout, stderr } = await captureProcess({ ...request, timeoutMs: 600_000, maxBytes: 2 ** 20 });
  if (exitCode !== 0) throw new Error(`\`npm pack\` failed:\n${stderr}`);
  return JSON.parse(stdout)[0].filename;
}

if (import.meta.main) {
  const tarball = join(STAGED, "..", "assay.tgz");
  await pack(STAGED, tarball, await ownCommit());
  console.log(`Packed ${manifest.name}@${manifest.version} as ${tarball}`);
}
