import { join } from "../libraries/os_path.ts";

/** Removes a file or folder, even if a run left parts of it read-only. */
export async function removeTree(path: string): Promise<void> {
  try {
    await Deno.remove(path, { recursive: true });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    makeWritable(path);
    await Deno.remove(path, { recursive: true });
  }
}

/**
 * Removes a temporary folder if that is possible, and else leaves it to the system. On Windows a virus scanner or a
 * build daemon may still hold a file, and a container may leave files that are root's. Neither undoes the work done.
 */
export function discardFolder(folder: string): Promise<void> {
  return removeTree(folder).catch(() => {});
}

/** On Windows a file's own mode can keep it from being removed. Elsewhere only its folder's can. */
function makeWritable(path: string): void {
  const { isDirectory, isFile } = Deno.lstatSync(path);
  if (isDirectory || (isFile && Deno.build.os === "windows")) Deno.chmodSync(path, 0o700);
  for (const { name } of isDirectory ? Deno.readDirSync(path) : []) makeWritable(join(path, name));
}
