// The bundler and the compiler know node_modules, and not `npm:` specifiers. So they work on a copy of the source
// that is an ordinary npm project.

import manifest from "../deno.json" with { type: "json" };
import { decodeText } from "../src/host/text.ts";
import { dirname, join } from "../src/host/libraries/os_path.ts";
import { TREE_SITTER } from "../src/host/libraries/tree_sitter_parts.ts";

/** The version of the compiler that writes the declarations. */
export const TYPESCRIPT = "7.1.2";

/** As much of deno.lock as the release reads. */
export interface Lockfile {
  readonly version: string;
  readonly specifiers: Readonly<Record<string, string>>;
  readonly npm: Readonly<Record<string, object>>;
}

const NPM_IMPORT = /(?<=\bfrom )"npm:(@?[^@"]+)@([^/"]+)([^"]*)"/g;

const COMPILER_OPTIONS = {
  strict: true,
  target: "esnext",
  module: "preserve",
  lib: ["esnext"],
  allowImportingTsExtensions: true,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
  rootDir: ".",
  outDir: "types",
};

/** Fills an empty folder with the entries, src/, and the libraries that they import, as deno.lock has them. */
export async function makeWorkspace(project: string, folder: string): Promise<void> {
  const { name, version, exports } = manifest;
  const dependencies: Record<string, string> = {
    typescript: TYPESCRIPT,
    ...Object.fromEntries(Object.values(TREE_SITTER).map(nameAndPin)),
  };
  const bareImport = (_: string, library: string, pin: string, subpath: string): string => {
    if ((dependencies[library] ??= pin) !== pin) throw new Error(`${library} is imported at two versions`);
    return `"${library}${subpath}"`;
  };
  for (const path of [...Object.values(exports), "cli.ts", ...filesUnder(project, "src")]) {
    const [from, to] = [join(project, path), join(folder, path)];
    await Deno.mkdir(dirname(to), { recursive: true });
    if (!path.startsWith("src/host/libraries/")) await Deno.copyFile(from, to);
    else await Deno.writeTextFile(to, (await Deno.readTextFile(from)).replaceAll(NPM_IMPORT, bareImport));
  }
  await writeJson(join(folder, "deno.json"), { name, version, exports, nodeModulesDir: "auto" });
  const lock: Lockfile = JSON.parse(await Deno.readTextFile(join(project, "deno.lock")));
  const wanted = Object.entries(dependencies).map(([library, pin]) => `npm:${library}@${pin}`).sort();
  await writeJson(join(folder, "deno.lock"), { ...lock, workspace: { packageJson: { dependencies: wanted } } });
  await writeJson(join(folder, "package.json"), { type: "module", dependencies });
  await writeJson(join(folder, "tsconfig.json"), { compilerOptions: COMPILER_OPTIONS });
  await denoIn(folder, "install", "--quiet", "--frozen");
  await Deno.writeTextFile(join(folder, "deno.d.ts"), await denoIn(folder, "types"));
}

/** Reads a specifier such as `npm:valibot@1.6.0`. */
export function nameAndPin(specifier: string): [name: string, pin: string] {
  const at = specifier.lastIndexOf("@");
  return [specifier.slice("npm:".length, at), specifier.slice(at + 1)];
}

/** The paths, from `root` and with forward slashes, of all files below one of its folders. */
export function filesUnder(root: string, folder: string): string[] {
  return [...Deno.readDirSync(join(root, folder))].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesUnder(root, `${folder}/${name}`) : [`${folder}/${name}`]
  );
}

/** Writes JSON as people would. */
export function writeJson(path: string, value: unknown): Promise<void> {
  return Deno.writeTextFile(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Runs Deno, and returns what it printed. */
export async function denoIn(cwd: string, ...args: string[]): Promise<string> {
  const { success, stdout } = await new Deno.Command(Deno.execPath(), { args, cwd, stderr: "inherit" }).output();
  if (!success) throw new Error(`\`deno ${args.join(" ")}\` failed:\n${decodeText(stdout)}`);
  return decodeText(stdout);
}
