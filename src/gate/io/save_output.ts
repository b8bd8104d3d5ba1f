import { refuseLink } from "../../host/disk/mod.ts";
import { askGit, openRepository } from "../../host/git/mod.ts";
import { dirname, isAbsolute, relative, resolve, sep } from "../../host/libraries/os_path.ts";

/** Writes a file that somebody asked for. Returns a note if it has thereby become part of the change. */
export async function saveOutput(path: string, text: string, cwd: string): Promise<string[]> {
  refuseLink(path);
  await Deno.mkdir(dirname(resolve(path)), { recursive: true });
  await Deno.writeTextFile(path, text);
  const repo = await openRepository(cwd);
  const inside = relative(repo.root, await Deno.realPath(path)).replaceAll(sep, "/");
  if (isAbsolute(inside) || /^(\.\.|\.assay|\.git)\//.test(inside)) return [];
  const isIgnored = await askGit(repo, ["check-ignore", "--", `./${inside}`]) !== undefined;
  return isIgnored
    ? []
    : [`${inside} is now part of the change, and can make claims stale: move it, or have git ignore it`];
}
