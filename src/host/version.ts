import manifest from "../../deno.json" with { type: "json" };

/** This release of Assay. */
export const VERSION: string = manifest.version;

/** The package's name, on JSR and on npm. */
export const PACKAGE_NAME: string = manifest.name;

/** The package on JSR, pinned to this release. */
export const PINNED_PACKAGE: string = `jsr:${manifest.name}@${manifest.version}`;

/**
 * What `deno run` is given to start a module of Assay again: its path, its URL, or the package. The package is named
 * only if the module came from there, since whoever holds that name on JSR decides what it runs.
 */
export function entryPointOf(module: string): string {
  const { protocol, pathname } = new URL(module);
  if (protocol === "file:") return decodeURIComponent(pathname).replace(/^\/(?=[A-Z]:)/i, "");
  return protocol === "jsr:" || pathname.startsWith(`/${manifest.name}/${VERSION}/`) ? PINNED_PACKAGE : module;
}

/** The folder of the npm package that holds a module of Assay, with forward slashes. Undefined if none does. */
export function npmFolderOf(module: string): string | undefined {
  const [path, folder] = [entryPointOf(module), `/node_modules/${manifest.name}`];
  const at = module.startsWith("file:") ? path.lastIndexOf(`${folder}/`) : -1;
  return at < 0 ? undefined : path.slice(0, at) + folder;
}
