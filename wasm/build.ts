// Builds the committed .wasm of each crate. With --check, fails if one is not what the source gives.

import { dirname, join } from "../src/host/libraries/os_path.ts";

const WORKSPACE = import.meta.dirname!;
/** Where each crate's module is committed. */
const MODULES = { assay: "src/snapshot/hashing/assay.wasm", objects: "src/facts/binaries/objects.wasm" };
const TARGET = "wasm32-unknown-unknown";
/** Where .ci/install-wasm puts the toolchain. Without it, rustup follows rust-toolchain.toml. */
const TOOLCHAIN = join(WORKSPACE, "target", "toolchain", "bin");
const PATH = [TOOLCHAIN, Deno.env.get("PATH")].join(Deno.build.os === "windows" ? ";" : ":");

interface Metadata {
  packages: { name: string; version: string; manifest_path: string }[];
  target_directory: string;
}

function fail(message: string): never {
  console.error(`error: ${message}`);
  Deno.exit(1);
}

async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<string> {
  const command = new Deno.Command(program, { args, cwd: WORKSPACE, env: { PATH, ...env }, stderr: "inherit" });
  try {
    const { success, stdout } = await command.output();
    return success ? new TextDecoder().decode(stdout) : fail(`${program} ${args[0]} failed`);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) fail(`${program} is not installed: run .ci/install-wasm`);
    throw error;
  }
}

async function requirePinnedRust(): Promise<void> {
  const pinned = /channel = "(.*)"/.exec(await Deno.readTextFile(join(WORKSPACE, "rust-toolchain.toml")))?.[1];
  const found = (await run("rustc", ["--version"])).split(" ")[1];
  if (found !== pinned) fail(`the build needs Rust ${pinned}, and found ${found}: run .ci/install-wasm`);
}

/** Returns the folder that holds the modules. */
async function build(): Promise<string> {
  const metadata: Metadata = JSON.parse(await run("cargo", ["metadata", "--locked", "--format-version=1"]));
  // Panic messages name source files, which lie elsewhere on each machine.
  const remaps = metadata.packages.map(({ name, version, manifest_path }) =>
    `--remap-path-prefix=${dirname(manifest_path)}=${name}-${version}`
  );
  const flags = ["-Ctarget-feature=+simd128", ...remaps];
  await run("cargo", ["build", "--quiet", "--locked", "--release", `--target=${TARGET}`], {
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
  });
  return join(metadata.target_directory, TARGET, "release");
}

await requirePinnedRust();
const output = await build();
for (const [crate, path] of Object.entries(MODULES)) {
  const [built, committed] = [await Deno.readFile(join(output, `${crate}.wasm`)), join(WORKSPACE, "..", path)];
  if (!Deno.args.includes("--check")) {
    await Deno.writeFile(committed, built);
  } else if (built.toHex() !== (await Deno.readFile(committed)).toHex()) {
    fail(`${path} is not what wasm/ builds: run \`deno task wasm\` and commit the result`);
  }
}
