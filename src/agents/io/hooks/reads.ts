// Records what an agent reads. A file that it was shown in parts counts once the parts add up to all of it.

import { Folder, pathWithin } from "../../../facts/io/mod.ts";
import { agentName } from "../../../gate/io/harness.ts";
import { Log } from "../../../gate/io/log.ts";
import { openProject } from "../../../gate/io/project.ts";
import { entryAt } from "../../../host/disk/mod.ts";
import type { Repository } from "../../../host/git/mod.ts";
import { resolve } from "../../../host/libraries/os_path.ts";
import * as v from "../../../host/libraries/valibot.ts";
import { decodeText } from "../../../host/mod.ts";
import { hashFile } from "../../../snapshot/hashing/blake3.ts";
import { recordRead } from "../../../tasks/io/reads.ts";
import type { HookOptions, HookOutcome } from "../../hooks/outcome.ts";
import type { Payload } from "../../hooks/payload.ts";
import { type Excerpt, excerptOf } from "../../hooks/tools.ts";

/** No agent is shown all of a larger file. */
export const MAX_READ_BYTES = 32 * 2 ** 20;

const spanSchema = v.object({ start: v.number(), end: v.number() });

/** Notes the read that a finished tool call made, if it made one in the project. */
export async function afterTool(payload: Payload, options: HookOptions & { cwd: string }): Promise<HookOutcome> {
  const excerpt = excerptOf(payload.tool!);
  if (!excerpt) return { kind: "nothing" };
  const { repo, policy } = await openProject(options);
  const reader = agentName(policy, options);
  const location = await new Folder(resolve(payload.cwd ?? options.cwd)).locate(excerpt.path);
  const [path, info] = [pathWithin(repo.root, location), entryAt(location)];
  if (reader && path && info?.isFile && info.size <= MAX_READ_BYTES) {
    await noteExcerpt(repo, reader, { ...excerpt, path }, Deno.readFileSync(location));
  }
  return { kind: "nothing" };
}

/** Notes that a reader saw part of these bytes, and says whether it has now seen them all. The path is from the root. */
export async function noteExcerpt(
  repo: Repository,
  reader: string,
  { path, unit, start, count }: Excerpt,
  bytes: Uint8Array,
): Promise<boolean> {
  const text = decodeText(bytes).trimEnd();
  // A harness may show a file with plain line ends.
  const size = unit === "lines" ? text.split("\n").length : text.replaceAll("\r\n", "\n").length;
  const span = { start, end: Math.min(size, start + count) };
  if (span.start > 0 || span.end < size) {
    const log = new Log(repo, "excerpts", JSON.stringify([reader, path, unit, hashFile(bytes)]), spanSchema);
    await log.append(() => span);
    const spans = log.lines().sort((a, b) => a.start - b.start);
    if (spans.reduce((seen, { start, end }) => start <= seen ? Math.max(seen, end) : seen, 0) < size) return false;
  }
  return await recordRead(path, { reader, cwd: repo.root }) !== undefined;
}
