// The kinds of claims that a team's own engines judge.

import { type DeclaredEngine, parsePolicy, POLICY_FILE } from "../../gate/mod.ts";
import { readIfPresent } from "../../host/disk/mod.ts";
import { join, relative, resolve, sep } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, type Json } from "../../host/mod.ts";
import { targetAt } from "../../host/process/mod.ts";
import { type Folder, pathWithin, projectRootAround } from "../io/folder.ts";
import type { Context, Judgement, Kind, Kinds } from "../kind.ts";
import type { Launcher } from "./launcher.ts";
import { ask } from "./protocol.ts";

const DEFAULT_SECONDS = 60;
const DEFAULT_WEIGHT = 0.5;

/** Where an engine was declared, and where claims are judged. */
interface Site {
  readonly root: string;
  readonly start: string;
  readonly folder: Folder;
  readonly launcher: Launcher;
}

/** The kinds that the assay.json of the project around a folder declares. None may be among the `builtIn`. */
export async function declaredKinds(folder: Folder, launcher: Launcher, builtIn: Kinds): Promise<Kinds> {
  const start = await folder.locate(".");
  const root = projectRootAround(start);
  const policy = root === undefined ? undefined : readIfPresent(join(root, POLICY_FILE));
  const kinds = new Map<string, Kind>();
  for (const [name, engine] of Object.entries(policy && parsePolicy(decodeText(policy)).engines || {})) {
    for (const kind of engine.kinds) {
      if (Object.hasOwn(builtIn, kind)) {
        throw new AssayError(`${POLICY_FILE}: the kind "${kind}" of the engine ${name} is built in`, "rename it");
      }
      kinds.set(kind, {
        summary: `judged by the engine ${name}`,
        parameters: undefined,
        observable: true,
        read: (params) => ({
          params,
          asserts: true,
          judge: (context) =>
            judge(name, engine, { ...params, kind }, context, { root: root!, start, folder, launcher }),
        }),
      });
    }
  }
  return Object.fromEntries(kinds);
}

async function judge(
  name: string,
  declared: DeclaredEngine,
  given: object,
  context: Context,
  site: Site,
): Promise<Judgement> {
  const { root, start, folder, launcher } = site;
  const fromStart = (path: string): string => relative(start, resolve(root, path)).replaceAll(sep, "/");
  // A verdict is only as good as its judge, so it goes stale with the declaration and with the engine's own files.
  const isOwnFile = (word: string): boolean =>
    !!pathWithin(root, resolve(root, word)) && !!targetAt(resolve(root, word))?.isFile;
  for (const path of [POLICY_FILE, ...declared.run.filter(isOwnFile)]) await context.open(fromStart(path));

  const claim: Record<string, unknown> = { ...given, observe: context.observe || undefined };
  if (context.data !== undefined) claim.data = context.data;
  else if (context.hasPath) claim.path = await folder.locate((await context.subject()).input.path);
  const seconds = declared.timeout ?? DEFAULT_SECONDS;
  const run = { title: `the engine ${name}`, argv: declared.run, seconds, project: root, isUntrusted: true };
  const { verdict, weight = DEFAULT_WEIGHT, reads, ...seen } = await ask(launcher, name, run, claim as Json);

  // Reading throws if the file is no longer the one that was hashed.
  if (claim.path !== undefined) await (await context.subject()).read(0, 1);
  for (const path of reads) await context.openIfPresent(fromStart(path));
  return { ...seen, holds: verdict === "VERIFIED", strength: { weight } };
}
