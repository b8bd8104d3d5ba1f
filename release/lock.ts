// Writes deno.lock anew, from the `npm:` imports of every file that git does not ignore.

import { MCP_SDK } from "../src/host/libraries/mcp.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { TREE_SITTER } from "../src/host/libraries/tree_sitter_parts.ts";
import { denoIn, type Lockfile, TYPESCRIPT, writeJson } from "./workspace.ts";

const PROJECT = join(import.meta.dirname!, "..");
const PRODUCT = ["mod.ts", "cli.ts", MCP_SDK, ...Object.values(TREE_SITTER)];

/** What Deno resolves for these modules, when it starts with no lockfile. */
async function resolve(modules: readonly string[]): Promise<Lockfile> {
  const folder = await Deno.makeTempDir({ prefix: "assay-lock-" });
  try {
    const path = join(folder, "deno.lock");
    await denoIn(PROJECT, "cache", "--quiet", "--no-config", `--lock=${path}`, ...modules);
    // Where a mirror serves the packages, Deno notes its address with each. The hash is enough to name a package.
    return JSON.parse(await Deno.readTextFile(path), (key, value) => key === "tarball" ? undefined : value);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** An entry's key, such as `valibot@1.6.0_typescript@7.1.2`, without the peers after the version. */
function withoutPeers(key: string): string {
  return key.replace(/(?<=.@[^_]+)_.*/, "");
}

async function importersOfLibraries(): Promise<string[]> {
  const args = ["grep", "--untracked", "-lz", '"npm:', "--", "*.ts"];
  const { stdout } = await new Deno.Command("git", { args, cwd: PROJECT, stderr: "inherit" }).output();
  return new TextDecoder().decode(stdout).split("\0").filter(Boolean);
}

// The product is resolved alone. Beside the tools, a library would take the compiler as its optional peer, and every
// user would have to fetch that.
const product = await resolve(PRODUCT);
const all = await resolve([...PRODUCT, `npm:typescript@${TYPESCRIPT}`, ...await importersOfLibraries()]);
const shipped = new Set(Object.keys(product.npm).map(withoutPeers));
const tools = Object.entries(all.npm).filter(([key]) => !shipped.has(withoutPeers(key)));
await writeJson(join(PROJECT, "deno.lock"), {
  version: all.version,
  specifiers: { ...all.specifiers, ...product.specifiers },
  npm: Object.fromEntries([...tools, ...Object.entries(product.npm)].sort(([a], [b]) => a < b ? -1 : 1)),
});
