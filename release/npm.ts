// Packs the staged package for npm, as assay.tgz. Its `assay` runs on Deno's own npm package.

import manifest from "../deno.json" with { type: "json" };
import { dirname, join } from "../src/host/libraries/os_path.ts";
import { captureProcess } from "../src/host/process/mod.ts";
import { type OwnCommit, ownCommit } from "../src/setup/io/entry_point.ts";
import { build } from "./deps.ts";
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
    await bundleLauncher(join(folder, "assay.js"));
    await writeJson(join(folder, "package.json"), packageJson(origin));
    await Deno.copyFile(join(folder, await npmPack(folder)), tarball);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Of the command line, the launcher keeps the table of commands, and none of their code. */
async function bundleLauncher(file: string): Promise<void> {
  await build({
    cwd: import.meta.dirname!,
    input: "launcher.js",
    external: /^(node|npm):|^\.\/commands\//,
    treeshake: { moduleSideEffects: false },
    output: { file, comments: false },
  });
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
    bin: { assay: "assay.js" },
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
