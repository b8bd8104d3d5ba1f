import type { ContractState } from "../../gate/mod.ts";
import { tallyOfConditions } from "../contracts.ts";
import { type Content, markup } from "./html.ts";
import { badge, section } from "./parts.ts";

/** Each contract that the change answers to, with the state of each condition. */
export function contractsSection(contracts: readonly ContractState[]): Content {
  if (contracts.length === 0) return null;
  const groups = contracts.map(({ name, worker, goal, conditions }) => {
    const rows = conditions.map(({ text, state, detail }) =>
      markup`<tr><td class="tight">${badge(state)}</td><td>${text}${
        detail && markup`<div class="aside">${detail}</div>`
      }</td></tr>`
    );
    return markup`<div class="group"><h3>${goal} <span class="aside">${name}, for ${worker}</span></h3>
      <table>${rows}</table></div>`;
  });
  const tally = tallyOfConditions(contracts.flatMap(({ conditions }) => conditions));
  return section("contracts", "What was asked", tally, markup`<div class="list">${groups}</div>`);
}
