import { join } from "../../host/libraries/os_path.ts";
import { childOf } from "../../host/mod.ts";
import { type Snapshot, snapshotOf } from "../../snapshot/mod.ts";
import { Inconclusive } from "../kind.ts";
import { unreadable } from "./folder.ts";

/** Without git there is no list of what is ignored, so the usual homes of installed and built files are passed over. */
const PASSED_OVER = /^(\.git|\.assay|\.?venv|\.tox|\.\w+_cache|node_modules|__pycache__|target)$/;
const MAX_MIB = 64;

/** The plain files below a folder, for where git cannot be asked. Links are not followed. */
export function plainSnapshot(root: string): Snapshot {
  const files = new Map<string, Uint8Array>();
  const folders = ["."];
  let size = 0;
  try {
    for (const folder of folders) {
      for (const { name, isDirectory, isFile } of Deno.readDirSync(join(root, folder))) {
        const path = childOf(folder, name);
        if (PASSED_OVER.test(name)) continue;
        if (isDirectory) folders.push(path);
        if (!isFile) continue;
        size += Deno.statSync(join(root, path)).size;
        if (size > MAX_MIB * 2 ** 20) {
          throw new Inconclusive(`${root} holds over ${MAX_MIB} MiB: its graph needs a repository and --allow-run=git`);
        }
        files.set(path, Deno.readFileSync(join(root, path)));
      }
    }
  } catch (error) {
    unreadable(root, error);
  }
  return snapshotOf(Object.fromEntries(files));
}
