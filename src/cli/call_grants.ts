// The permissions for one call of a command. The npm package's launcher runs this in Node, before Deno starts.

import { splitName } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";
import { GRANTS, type Needs } from "./grants.ts";

/** By command, the options and other words that ask for more than its usual work, and what it needs with one of them. */
export const WIDER_NEEDS: Readonly<Record<string, Readonly<Record<string, Needs>>>> = {
  gate: { "github": "sign" },
  review: { "--replay": "run" },
  report: { "--out": "write" },
  check: { "--record": "run", "--required": "run", "--allow-code": "run" },
  coverage: { "--reader": "git", "--cone": "git", "--change": "git" },
  document: { "record": "write" },
  permit: { "--effect": "sign" },
};

/** What any command reads if it may: whether an agent is asking, which one, and where its key is. */
const VARIABLES = [
  ..."AI_AGENT CLAUDECODE CODEX_THREAD_ID CURSOR_AGENT".split(" "),
  ..."ASSAY_AS ASSAY_HMAC_KEY ASSAY_HOME ASSAY_KEY HOME XDG_CONFIG_HOME APPDATA".split(" "),
];

/** Deno's permissions for these arguments. Help, and a name that is no command, need none. */
export function grantsOfCall(argv: readonly string[]): readonly string[] {
  const { name, others } = splitName(argv);
  const listing = COMMANDS.find((listing) => listing.name === name);
  if (!listing) return [];
  const words = others.flatMap((word) => word.split("="));
  const wider = Object.entries(WIDER_NEEDS[listing.name] ?? {}).find(([word]) => words.includes(word));
  const grants: readonly string[] = GRANTS[wider?.[1] ?? listing.needs];
  return grants.includes("--allow-env") ? grants : [...grants, `--allow-env=${VARIABLES}`];
}
