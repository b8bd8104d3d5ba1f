import type { HandoffContent } from "../../facts/mod.ts";
import type { SignerOptions } from "../../gate/io/mod.ts";
import type { GateReport } from "../../gate/mod.ts";
import type { Brief } from "../brief.ts";

/** What an agent still owes: the rows and problems that it can clear, and the gate's steps. */
export type LeftToDo = Pick<GateReport, "rows" | "problems" | "steps" | "addressee">;

/** Another name for {@link LeftToDo}. */
export type Debts = LeftToDo;

/** For whom a hook runs. Without `cwd`, the project is the one that the agent says it is in. */
export interface HookOptions extends SignerOptions {
  /** On whose behalf the agent works, as the effect rules name them. */
  readonly principal?: string;
}

/** What a hook has to say. */
export type HookOutcome =
  | { readonly kind: "nothing" }
  | { readonly kind: "orient"; readonly brief: Brief; readonly handoff: HandoffContent }
  /** The agent, or the push, must wait for these. */
  | { readonly kind: "hold"; readonly debts: LeftToDo }
  /** It may go on, and a person should know this. */
  | { readonly kind: "notice"; readonly message: string }
  | { readonly kind: "refuse"; readonly reason: string; readonly personMayAllow: boolean };
