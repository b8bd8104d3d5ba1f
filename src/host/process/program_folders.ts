import { dirname, join } from "../libraries/os_path.ts";
import { IS_WINDOWS, targetAt } from "./program.ts";

/** Where a project keeps the programs that it has installed for a folder, the nearest first. */
export function programFolders(cwd: string): string[] {
  return foldersUpToCheckout(cwd).flatMap((folder) => {
    const virtualenvs = [".venv", "venv"].filter((name) => targetAt(join(folder, name, "pyvenv.cfg")));
    const scripts = virtualenvs.map((name) => join(folder, name, IS_WINDOWS ? "Scripts" : "bin"));
    return [...scripts, join(folder, "node_modules", ".bin")].filter(targetAt);
  });
}

/** What lies above the checkout is not the project's: anyone may have put a node_modules in /tmp. */
function foldersUpToCheckout(cwd: string): string[] {
  const folders = [cwd];
  for (let folder = cwd; !targetAt(join(folder, ".git")); folders.push(folder)) {
    if (dirname(folder) === folder) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}
