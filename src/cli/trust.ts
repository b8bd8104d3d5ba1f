import { entryAt } from "../host/disk/mod.ts";
import { join } from "../host/libraries/os_path.ts";
import { AssayError, decodeText } from "../host/mod.ts";
import type { Call } from "./command.ts";

/** The option that names one-off runners. */
export const TRUST_FLAG = {
  value: "KEY|PATH",
  repeats: true,
  help: "a one-off runner's public key, a file of them, or a folder of such files",
} as const;

/** The public keys that `--trust` names. */
export function trustedKeys(given: readonly string[], { path }: Pick<Call, "path">): string[] {
  return given.flatMap((value) => {
    const text = value.startsWith("ssh-ed25519 ") ? value : textAt(path(value));
    const keys = text.match(/^ssh-ed25519 [\w+/=]+/gm);
    if (!keys) throw new AssayError(`${value} holds no runner's key`, "name the runners/ folder that `--out` wrote");
    return keys;
  });
}

function textAt(path: string): string {
  const info = entryAt(path);
  if (!info) return "";
  const files = info.isDirectory
    ? [...Deno.readDirSync(path)].filter(({ isFile }) => isFile).map(({ name }) => join(path, name))
    : [path];
  return files.map((file) => decodeText(Deno.readFileSync(file))).join("\n");
}
