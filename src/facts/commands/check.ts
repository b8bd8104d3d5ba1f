import { caseOf, openProject, openSession } from "../../gate/io/mod.ts";
import { resolve } from "../../host/libraries/os_path.ts";
import { AssayError, VERSION } from "../../host/mod.ts";
import { type ChangeView, credulousView } from "../change/view.ts";
import { readClaim } from "../claims.ts";
import { enginesOn } from "../engines/built_in.ts";
import { declaredKinds } from "../engines/declared.ts";
import { Launcher } from "../engines/launcher.ts";
import type { FactReport } from "../fact.ts";
import { Folder } from "../io/folder.ts";
import { toldByLedger } from "../io/told_by_ledger.ts";
import { type AtHand, worldAt } from "../io/world.ts";
import { judgeClaims, type JudgeSetup } from "../judge.ts";
import type { World } from "../kind.ts";
import { KINDS } from "../kinds/mod.ts";
import { toldBy } from "../known.ts";
import { reportOf } from "../report.ts";

/** What claims may run. By default, no program but git. */
export interface FactGrants {
  /** Lets claims start programs: Capstone, Unicorn, Z3, a Deno with no permissions, and the engines of assay.json. */
  readonly runEngines?: boolean;
  /** Lets claims run Python and C that they supply or name, which no sandbox holds. It implies `runEngines`. */
  readonly allowCode?: boolean;
}

/** Where claims are judged, and what they may do there. */
export interface FactScope extends FactGrants {
  /** The folder from which paths start. By default, the current one. */
  readonly cwd?: string;
  /** A folder that no path may leave, by `..` or by a link. */
  readonly confineTo?: string;
  /** What claims about the change compare it with. By default, the same base as the gate's. */
  readonly base?: string;
}

/** How to check a batch of claims. */
export interface CheckFactsOptions extends FactScope {
  /** The file of the claims that name no `path`. */
  readonly file?: string;
  /** Texts that the claimant was given: a hand-off, an earlier report, claims or prose. What they say has no weight. */
  readonly known?: readonly string[];
  /** Files that the claimant wrote or handed in, such as its claims file. Claims about them have no weight. */
  readonly supplied?: readonly string[];
}

/**
 * Judges claims, each a `FactClaim`. It writes nothing. A malformed claim is an error that names it.
 *
 * @example
 * ```ts
 * import { checkFacts } from "@assay/cli/facts";
 *
 * const claims = [{ kind: "string_present", value: "Hello" }];
 * const { verified, refuted } = await checkFacts(claims, { file: "shop/mail/mail.ts" });
 * console.log(verified, refuted); // 1 0
 * ```
 */
export function checkFacts(claims: readonly unknown[], options: CheckFactsOptions = {}): Promise<FactReport> {
  return checkFactsOn({}, claims, options);
}

/** Like `checkFacts`, with what the caller has of the project. */
export async function checkFactsOn(
  atHand: AtHand,
  given: readonly unknown[],
  options: CheckFactsOptions,
): Promise<FactReport> {
  if (!Array.isArray(given)) throw new AssayError("The claims are not a list", "put them in [ and ]");
  const claims = given.map(readClaim);
  const { file, allowCode = false, runEngines = allowCode } = options;
  const folder = new Folder(resolve(options.cwd ?? "."), options.confineTo);
  const launcher = new Launcher(folder.cwd, runEngines);
  const change = async (): Promise<ChangeView> =>
    credulousView(caseOf(await openSession(await openProject({ cwd: folder.cwd, base: options.base }))));
  const world = worldAt(folder, allowCode, enginesOn(launcher), { change, ...atHand });
  const areBuiltIn = claims.every(({ kind }) => Object.hasOwn(KINDS, kind));
  const kinds = areBuiltIn ? KINDS : { ...KINDS, ...await declaredKinds(folder, launcher, KINDS) };
  const engine = { name: "assay", version: VERSION };
  const setup: JudgeSetup = { kinds, world, engine, file, supplied: await hashesOf(options.supplied ?? [], world) };

  const handedOff = toldByLedger(await folder.locate("."));
  const known = await toldBy(options.known ?? [], { ...setup, world: { ...world, allowCode: false } });
  const told = { spans: [...handedOff.spans, ...known.spans], text: `${handedOff.text}\n${known.text}` };
  const judged = await judgeClaims(claims, setup, told);
  const time = new Date().toISOString();
  return reportOf(claims, judged, { file, allowCode, assay: VERSION, platform: Deno.build.target, time });
}

async function hashesOf(paths: readonly string[], world: World): Promise<Set<string>> {
  const sources = await Promise.allSettled(paths.map((path) => world.open(path)));
  // What cannot be opened here, such as a pipe, cannot be the subject of a claim either.
  return new Set(sources.flatMap((source) => source.status === "fulfilled" && source.value?.input.sha256 || []));
}
