import * as assay from "../../mod.ts";
import { SHOUT, team, testOf } from "../holding/support.ts";
import { MAIL, MAIL_TESTS } from "../support/shop.ts";

export const fact = (kind: string, more = {}) => ({ kind: "fact", claim: { kind, ...more } });
export const SHOUTS = `${MAIL_TESTS}::shouts`;
export const STRONG = testOf("shouts", 'equal(all.shout("a"), "A!");');

/** The shop under review by evidence, in which the owner gives the agent tasks. */
export async function contractors(options = {}) {
  const repo = await team(options);
  return Object.assign(repo, {
    declare: (terms: object, as = "owner") =>
      assay.declareTask({ name: "shout", goal: "Add shout()", worker: "agent", ...terms }, repo.as(as)),
    async shout(test = STRONG) {
      await repo.append(MAIL, SHOUT);
      await repo.append(MAIL_TESTS, test);
    },
    ci: (options = {}) => assay.ci({ ...repo.as(), ...options }),
    tasks: async () => (await assay.listTasks(repo.as())).map(({ contract, state }) => `${contract.name} ${state}`),
  });
}

/** The states of each contract's conditions, as "name: met, open". */
export function states({ contracts = [] }) {
  return contracts.map(({ name, conditions }) => `${name}: ${conditions.map(({ state }) => state).join(", ")}`);
}

/** The rows that contracts gave, as "status remedy". */
export function owed({ rows }) {
  return rows.filter(({ predicate }) => predicate === "custom:contract").map(({ status, remedy }) =>
    [status, remedy?.kind].filter(Boolean).join(" ")
  );
}
