// What is settled when the server starts, and no call can change: the project, the base and who signs.

import { stoppedCall } from "../agents/io/mod.ts";
import type { HookOptions } from "../agents/mod.ts";
import { Folder, pathWithin } from "../facts/io/mod.ts";
import {
  agentHere,
  isRunByAgent,
  namedSigner,
  openProject,
  type ProjectOptions,
  signerFor,
  type SignerOptions,
} from "../gate/io/mod.ts";
import { addressedTo, type Addressee, type GateReport } from "../gate/mod.ts";
import { openRepository, type Repository } from "../host/git/mod.ts";
import { resolve } from "../host/libraries/os_path.ts";
import { AssayError, Refusal } from "../host/mod.ts";

/** One server's project and identity. Every path of a call starts at the project's root. */
export class Connection {
  readonly repo: Repository;
  /** The options for a call of the library that signs nothing. */
  readonly project: ProjectOptions & { readonly cwd: string };
  readonly #options: HookOptions;
  readonly #identity: string | AssayError;
  readonly #agent: Addressee;

  private constructor(repo: Repository, options: HookOptions, identity: string | AssayError, agent: Addressee) {
    this.repo = repo;
    this.project = { cwd: repo.root, base: options.base };
    this.#options = options;
    this.#identity = identity;
    this.#agent = agent;
  }

  /**
   * Settles who signs. Naming an identity that cannot sign is an error. With no identity, the server can still read.
   */
  static async open(options: HookOptions): Promise<Connection> {
    const repo = await openRepository(options.cwd ?? ".");
    const identity = await identityFor(options).catch((error) => {
      const isNamed = options.as ?? (!isRunByAgent() && Deno.env.get("ASSAY_AS"));
      if (error instanceof AssayError && !isNamed) return error;
      throw error;
    });
    const agent = typeof identity === "string" ? await agentHere({ ...options, as: identity }, true) : undefined;
    return new Connection(repo, options, identity, agent ?? { names: [], reviews: false });
  }

  /** Who signs, if anybody can. */
  get name(): string | undefined {
    return typeof this.#identity === "string" ? this.#identity : undefined;
  }

  /** Who asks, as the effect rules see it. */
  get actor(): { worker?: string; principal?: string } {
    return { worker: this.name, principal: this.#options.principal };
  }

  /** The options for a call of the library that signs. */
  signer(): SignerOptions & { as: string } {
    if (typeof this.#identity === "string") return { ...this.project, home: this.#options.home, as: this.#identity };
    const { message, hint } = this.#identity;
    throw new AssayError(`This server has no identity: ${message}`, `${hint}; then start the server again`);
  }

  /** A report as this server's client gets it. That is an agent, whoever signs. */
  told(report: GateReport): GateReport {
    return addressedTo(this.#agent, report);
  }

  /** Where a path leads, from the root. It is refused if that is outside the project. */
  async locate(path: string): Promise<string> {
    const { root } = this.repo;
    const inside = pathWithin(root, await new Folder(root, root).locate(path))!;
    // Git's folder holds credentials, and what is written there runs later.
    if (/(^|\/)\.git(\/|$)/i.test(inside)) throw new Refusal(`${path} is in git's own folder`, "name a project file");
    return inside;
  }

  /** Like `locate`, for a file whose content is read or written: the effect rules must allow that. */
  async reach(path: string, effect: "read" | "write" = "read"): Promise<string> {
    const inside = await this.locate(path);
    const options = { ...this.#options, ...this.project, as: this.name };
    const stopped = await stoppedCall(await openProject(this.project), [{
      effect,
      resource: resolve(this.repo.root, path),
    }], options);
    if (stopped) throw new Refusal(stopped.reason, "a person can change the effect rules in assay.json");
    return inside;
  }
}

async function identityFor(options: SignerOptions): Promise<string> {
  const project = await openProject(options);
  const named = await namedSigner(project, options);
  if (named) return named.name;
  const { name, roles } = await signerFor(project, options, ["doer", "reviewer"]);
  // What a human or a runner signs needs no review, so an agent must not come by such a key by default.
  if (!roles.includes("human") && !roles.includes("runner")) return name;
  throw new AssayError(`the key here is that of ${name}, who is no agent`, "run `assay key add NAME --role doer`");
}
