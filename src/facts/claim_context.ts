import type { ChangeView } from "./change/view.ts";
import { complainAboutClaim } from "./claims.ts";
import type { Engines } from "./engine.ts";
import type { FactClaim, FactInput } from "./fact.ts";
import { type CodeView, type Context, Inconclusive, type ProgramOutput, type World } from "./kind.ts";
import { memorySource } from "./memory_source.ts";
import type { Source } from "./source.ts";

/** Gives one claim its view of the world, and notes what it reads. */
export class ClaimContext implements Context {
  readonly inputs: FactInput[] = [];
  readonly observe: boolean;
  readonly allowCode: boolean;
  readonly engines: Engines;
  readonly data: string | undefined;
  readonly hasPath: boolean;

  constructor(
    private readonly claim: FactClaim,
    private readonly index: number,
    private readonly file: string | undefined,
    private readonly world: World,
  ) {
    this.observe = claim.observe ?? false;
    this.allowCode = world.allowCode;
    this.engines = world.engines;
    this.data = claim.data;
    this.hasPath = (claim.path ?? file) !== undefined;
  }

  path(): string {
    if (this.claim.data !== undefined) throw new Inconclusive(`${this.claim.kind} takes "path", not "data"`);
    const path = this.claim.path ?? this.file;
    if (path !== undefined) return path;
    throw complainAboutClaim(this.index)(
      ["path"],
      "it names no file",
      'give it a "path", or name a file for all claims',
    );
  }

  async subject(): Promise<Source> {
    const { data } = this.claim;
    return data === undefined ? await this.open(this.path()) : memorySource("data", Uint8Array.fromHex(data));
  }

  async open(path: string): Promise<Source> {
    const source = await this.openIfPresent(path);
    if (!source) throw new Inconclusive(`there is no file ${path}`);
    return source;
  }

  async openIfPresent(path: string): Promise<Source | undefined> {
    const source = await this.world.open(path);
    this.restsOn(source?.input ?? { type: "missing", path, hash: "" });
    return source;
  }

  restsOn(input: FactInput): void {
    if (!this.inputs.some(({ type, path }) => type === input.type && path === input.path)) this.inputs.push(input);
  }

  code(): Promise<CodeView> {
    return this.world.code();
  }

  change(): Promise<ChangeView> {
    return this.world.change();
  }

  git(args: readonly string[]): Promise<ProgramOutput> {
    return this.world.git(args);
  }

  timeLimit(seconds: number): () => void {
    return this.world.timeLimit(seconds);
  }
}
