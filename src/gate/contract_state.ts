// A contract as the gate's report shows it. `tasks` works it out, and the gate only passes it on.

/** Where one condition of a contract stands. */
export interface ConditionState {
  /** The condition, in a few words. */
  readonly text: string;
  /** It is `broken` if it was seen not to hold, and `open` if nothing shows yet whether it does. */
  readonly state: "met" | "open" | "broken";
  /** What was seen, or why nothing was. */
  readonly detail?: string;
}

/** A contract that the change answers to. */
export interface ContractState {
  /** The id of its declaration. */
  readonly id: string;
  readonly name: string;
  readonly goal: string;
  readonly worker: string;
  readonly conditions: readonly ConditionState[];
}
