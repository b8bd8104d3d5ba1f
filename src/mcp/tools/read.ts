import { MAX_READ_BYTES, noteExcerpt } from "../../agents/io/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, decodeText } from "../../host/mod.ts";
import type { Connection } from "../connection.ts";
import { text, type Tool, tool, whole } from "../tool.ts";

/** Clients cut off a longer result, and what a model never saw must not count as read. */
const PAGE_CHARACTERS = 24_000;

/** The tool whose reads are recorded. */
export const READ_TOOLS: Readonly<Record<string, Tool>> = {
  read_file: tool({
    description: "Reads a text file, and records that you did: coverage, tasks and reviews count such reads. " +
      "A long file comes in pages, and counts once you have had them all.",
    access: "reads",
    input: { path: text("A file of the project"), page: v.optional(whole(1, "Which page"), 1) },
    async call({ path: given, page }, connection) {
      const { path, bytes } = await fileAt(connection, given);
      const whole = decodeText(bytes).replaceAll("\r\n", "\n");
      if (whole.includes("\0")) throw new AssayError(`${given} is not text`, "the check tool can look at its bytes");
      const pages = Math.ceil(whole.length / PAGE_CHARACTERS) || 1;
      if (page > pages) throw new AssayError(`${given} has no page ${page}`, `its last is ${pages}`);

      const [start, end] = [page - 1, page].map((count) => boundary(whole, count * PAGE_CHARACTERS)) as [
        number,
        number,
      ];
      const excerpt = { path, unit: "characters", start, count: end - start } as const;
      const recorded = connection.name !== undefined &&
        await noteExcerpt(connection.repo, connection.name, excerpt, bytes);
      const text = whole.slice(start, end);
      const json = { path, text, page, pages, recorded };
      return { json, text: pages > 1 ? `${text}\n[page ${page} of ${pages}]` : text };
    },
  }),
};

/** A file of the project that a call named. */
export async function fileAt(connection: Connection, given: string): Promise<{ path: string; bytes: Uint8Array }> {
  const path = await connection.reach(given);
  const location = join(connection.repo.root, path);
  const info = entryAt(location);
  if (!info?.isFile) throw new AssayError(`There is no file ${given}`, "find_module finds paths");
  if (info.size > MAX_READ_BYTES) throw new AssayError(`${given} is too large to read`, "the check tool can search it");
  return { path, bytes: await Deno.readFile(location) };
}

/** Never between the halves of one character. */
function boundary(text: string, at: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}
