// What is bulky about a run, as lists: its tests, its diagnostics, and its commands where they name many files.

import * as v from "../host/libraries/valibot.ts";
import { canonicalJson, memoize } from "../host/mod.ts";
import type { Claim, Commands, StoredRun } from "./entry.ts";
import type { StoredFile } from "./file.ts";
import { listPath, type PackedList, packList, type UnpackedList, unpackList } from "./lists.ts";
import { type Diagnostic, OUTCOMES, type TestResult } from "./observation.ts";

const MAX_INLINE_COMMANDS = 2048;

const testsSchema = v.strictObject({
  file: v.optional(v.string()),
  outcome: v.picklist(OUTCOMES),
  ids: v.array(v.string()),
});

const diagnosticSchema = v.strictObject({
  test: v.optional(v.string()),
  path: v.optional(v.string()),
  line: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  message: v.string(),
  warning: v.optional(v.literal(true)),
});

/** What the lists of claims hold. */
export interface RunLists {
  /** Each test of a claim's run. Undefined if it has none, or their list is missing or damaged. */
  testsOf(claim: Claim): readonly TestResult[] | undefined;
  /** What failed in a claim's run. Undefined if none was kept, or the list is missing or damaged. */
  diagnosticsOf(claim: Claim): readonly Diagnostic[] | undefined;
  /** The commands of a claim's run. Undefined if it has no run, or their list is missing or damaged. */
  commandsOf(claim: Claim): Commands | undefined;
  /** The file that keeps one of a claim's lists from being read, if there is one. */
  damagedListOf(claim: Claim): string | undefined;
}

/** Lists a run's tests: a line for each test file and outcome. */
export function packTests(tests: readonly TestResult[]): PackedList {
  const groups = Map.groupBy(tests, ({ file, outcome }) => `${outcome} ${file}`).values().map((group) => {
    return canonicalJson({ file: group[0]?.file, outcome: group[0]?.outcome, ids: group.map(({ id }) => id).sort() });
  });
  return packList([...groups].sort());
}

/** Lists a run's diagnostics, one to a line. */
export function packDiagnostics(diagnostics: readonly Diagnostic[]): PackedList {
  return packList(diagnostics.map(canonicalJson));
}

/** Short commands stay in the claim. Long ones become a list: a line for each argument, and `null` after a command. */
export function packCommands(commands: Commands): { commands: StoredRun["commands"]; files: readonly StoredFile[] } {
  if (canonicalJson(commands).length <= MAX_INLINE_COMMANDS) return { commands, files: [] };
  const { hash, files } = packList(commands.flatMap((command) => [...command, null].map(canonicalJson)));
  return { commands: { list: hash }, files };
}

/** Reads lists when they are first asked for. `read` gives the bytes of one of their files. */
export function runLists(read: (path: string) => Uint8Array | undefined): RunLists {
  const listAt = memoize((hash: string) => unpackList(hash, read));
  const testsIn = memoize((hash: string) =>
    parsed(listAt(hash), testsSchema)?.flatMap(({ file, outcome, ids }) => ids.map((id) => ({ id, file, outcome })))
  );
  const diagnosticsIn = memoize((hash: string) => parsed(listAt(hash), diagnosticSchema));
  const commandsIn = memoize((hash: string) => commandsFrom(parsed(listAt(hash), v.nullable(v.string()))));
  const damageIn = (hash: string): string => {
    const list = listAt(hash);
    return "damaged" in list ? list.damaged : listPath(hash);
  };
  return {
    testsOf: ({ run }) => run?.tests && testsIn(run.tests.list),
    diagnosticsOf: ({ run }) => run?.diagnostics === undefined ? undefined : diagnosticsIn(run.diagnostics),
    commandsOf: ({ run }) => run && ("list" in run.commands ? commandsIn(run.commands.list) : run.commands),
    damagedListOf({ run }) {
      if (run?.tests && !testsIn(run.tests.list)) return damageIn(run.tests.list);
      if (run?.diagnostics && !diagnosticsIn(run.diagnostics)) return damageIn(run.diagnostics);
      if (run && "list" in run.commands && !commandsIn(run.commands.list)) return damageIn(run.commands.list);
    },
  };
}

function commandsFrom(words: readonly (string | null)[] | undefined): Commands | undefined {
  if (words?.at(-1) !== null) return undefined;
  const commands: string[][] = [[]];
  for (const word of words.slice(0, -1)) {
    if (word === null) commands.push([]);
    else commands.at(-1)!.push(word);
  }
  return commands;
}

function parsed<Line>(list: UnpackedList, schema: v.GenericSchema<Line>): Line[] | undefined {
  try {
    return "damaged" in list ? undefined : list.map((line) => v.parse(schema, JSON.parse(line)));
  } catch {
    return undefined;
  }
}
