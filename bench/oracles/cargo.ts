// Dependencies as `cargo metadata` gives them, and each crate's files as rustc lists them.
// Arguments go to `cargo check`: `--all-features`.

import { dirname } from "../../src/host/libraries/os_path.ts";
import { between, type Edge, inCheckout, outputOf, prerequisites } from "./tool.ts";

interface Package {
  id: string;
  manifest_path: string;
  dependencies: { kind: "dev" | "build" | null; path?: string }[];
}

interface Artifact {
  reason: string;
  package_id: string;
  target: { kind: string[] };
  profile: { test: boolean };
  filenames: string[];
}

/** From each Rust file to the files of its crate, and of the libraries that the crate is built with. */
export async function edges(checkout: string, args: string[]): Promise<Edge[]> {
  const metadata = await outputOf(checkout, ["cargo", "metadata", "--no-deps", "--format-version=1"]);
  const { packages, workspace_root }: { packages: Package[]; workspace_root: string } = JSON.parse(metadata);
  const check = ["cargo", "check", "-q", "--workspace", "--all-targets", "--message-format=json", ...args];
  const messages: Artifact[] = (await outputOf(checkout, check)).trim().split("\n").map((line) => JSON.parse(line));
  const artifacts = Map.groupBy(messages.filter(({ reason }) => reason === "compiler-artifact"), (it) => it.package_id);

  const filesOf = ({ filenames: [output = ""] }: Artifact): string[] => {
    const rules = Deno.readTextFileSync(output.replace(/(lib)?([^/\\]+)\.\w+$/, "$2.d"));
    return prerequisites(rules).map((file) => inCheckout(checkout, workspace_root, file));
  };
  const isLibrary = ({ target }: Artifact): boolean => /lib|proc-macro/.test(target.kind.join());
  const libraryIn = (folder: string | undefined): string[] => {
    const id = packages.find(({ manifest_path }) => dirname(manifest_path) === folder)?.id ?? "";
    return (artifacts.get(id) ?? []).filter((it) => isLibrary(it) && !it.profile.test).flatMap(filesOf);
  };

  return packages.flatMap(({ id, manifest_path, dependencies }) =>
    (artifacts.get(id) ?? []).filter(({ target }) => target.kind[0] !== "custom-build").flatMap((artifact) => {
      const own = libraryIn(dirname(manifest_path));
      const files = filesOf(artifact);
      const seesDev = /test|bench|example/.test(artifact.target.kind.join()) || artifact.profile.test;
      const used = dependencies.filter(({ kind }) => kind !== "dev" || seesDev).flatMap(({ path }) => libraryIn(path));
      // Cargo does not say which of a library's files its unit tests are in, so those count only where they are new.
      const users = isLibrary(artifact) && artifact.profile.test ? files.filter((file) => !own.includes(file)) : files;
      return between(users.filter((file) => file.endsWith(".rs")), [...files, ...own, ...used]);
    })
  );
}
