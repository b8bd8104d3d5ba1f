import { writeAtomically } from "../../host/disk/mod.ts";
import { dirname, join } from "../../host/libraries/os_path.ts";
import { encodeText } from "../../host/mod.ts";
import type { Journal } from "../../ledger/io/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";

/** Writes a one-off runner's entries and public key to a folder laid out like `.assay`, so that folders can be merged. */
export async function saveArtifact(folder: string, journal: Journal, key: string): Promise<void> {
  const keyFile = `runners/${hashFields("public-key", [key]).slice(0, 16)}.pub`;
  const entries = [...journal.unsaved].map(([path, bytes]) => [path.replace(".assay/", ""), bytes] as const);
  for (const [path, bytes] of [[keyFile, encodeText(`${key}\n`)] as const, ...entries]) {
    await Deno.mkdir(dirname(join(folder, path)), { recursive: true });
    await writeAtomically(join(folder, path), bytes);
  }
}
