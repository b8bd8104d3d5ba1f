import { discardFolder } from "../../host/disk/mod.ts";
import { spawn } from "../../host/io/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText } from "../../host/mod.ts";
import type { SigningKey } from "../signing/signer.ts";
import { SSH_NAMESPACE } from "../signing/verify.ts";

/** Signs through `ssh-keygen`, so that Assay never sees the private key. The file may be the public half of a key in the agent. */
export function sshKey(key: string, file: string): SigningKey {
  return {
    key,
    async sign(messages) {
      const folder = await Deno.makeTempDir({ prefix: "assay-sign-" });
      try {
        // In files, so that standard input stays free for the passphrase.
        const paths = messages.map((_, index) => join(folder, String(index)));
        await Promise.all(messages.map((message, index) => Deno.writeFile(paths[index]!, message)));
        await runSshKeygen(["-Y", "sign", "-n", SSH_NAMESPACE, "-f", file, ...paths]);
        const armoured = await Promise.all(paths.map((path) => Deno.readTextFile(`${path}.sig`)));
        return armoured.map((text) => `sshsig:${text.replace(/-----[A-Z ]+-----|\s/g, "")}`);
      } finally {
        await discardFolder(folder);
      }
    },
  };
}

async function runSshKeygen(args: string[]): Promise<void> {
  try {
    const { success, stderr } = await spawn("ssh-keygen", { args, stdin: "inherit" }).output();
    if (success) return;
    throw new AssayError(
      `ssh-keygen could not sign: ${decodeText(stderr).trim().split(/\r?\n/).at(-1)}`,
      "load the key with `ssh-add`, or say where it is with `assay key add NAME --ssh FILE`",
    );
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new AssayError("ssh-keygen is not installed", "install OpenSSH 8.1 or later");
  }
}
