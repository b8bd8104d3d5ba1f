import { entryAt } from "../../host/disk/mod.ts";
import { resolve } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import { renderCoverage } from "../../render/coverage.ts";
import { pathFrom } from "../../tasks/commands/admission.ts";
import { coverFolder, type FolderCoverageOptions } from "../../tasks/commands/coverage.ts";
import { readNamedText } from "../../tasks/io/mod.ts";
import {
  type Coverage,
  DATE_ORDERS,
  type Expectation,
  parseAdmissionPolicy,
  parseOpenedList,
} from "../../tasks/mod.ts";
import { type Call, command } from "../command.ts";

const FLAGS = {
  request: { value: "TEXT", help: 'what is wanted: a year, a period, "A to B" or "last N months"' },
  from: { value: "A", help: "the first item" },
  to: { value: "B", help: "the last item" },
  match: { value: "GLOB", repeats: true, help: "consider only these files of the folder" },
  "date-order": { value: "dmy|mdy", help: "how to read a date such as 03-04-2024" },
  opened: {
    value: "LIST",
    repeats: true,
    help: "the files that were opened: a list in a file, - for standard input, or a,b,c",
  },
  reader: { value: "NAME", help: "count the reads that were recorded for this identity" },
  cone: { value: "MODULE", help: "expect the files in a module's cone" },
  change: { help: "expect the changed files" },
  rules: { value: "FILE", help: "admission rules: an excluded source earns no coverage" },
} as const;

type CoverageCall = Call<typeof FLAGS>;

export default command({
  usage: [
    "DIR [--request TEXT] [--from A --to B] [--opened LIST | --reader NAME]",
    "--cone MODULE|--change --reader NAME",
  ],
  about: "With neither --opened nor --reader, each file that opens and is not empty counts as read. Exits 1 on a gap.",
  example: "assay coverage reports --request 2024",
  arity: [0, 1],
  flags: FLAGS,
  async run(call) {
    const coverage = await cover(call);
    return { json: coverage, text: (style) => renderCoverage(coverage, style), exitCode: coverage.complete ? 0 : 1 };
  },
});

async function cover(call: CoverageCall): Promise<Coverage> {
  const { args: [folder], flags, shared } = call;
  if ([folder, flags.cone, flags.change].filter(Boolean).length !== 1) {
    throw new AssayError("Cannot tell what is expected", "give one of DIR, --cone MODULE and --change");
  }
  const admission = flags.rules === undefined
    ? undefined
    : parseAdmissionPolicy(readNamedText(shared.cwd, flags.rules), flags.rules);
  const order = flags["date-order"];
  const question = {
    request: flags.request,
    from: flags.from,
    to: flags.to,
    match: flags.match.length > 0 ? flags.match : undefined,
    dateOrder: order === undefined ? undefined : conform(oneOf(DATE_ORDERS), order, complainAbout("--date-order")),
  };
  if (!folder && Object.values(question).some((value) => value !== undefined)) {
    throw new AssayError(
      "A request chooses among the files of a folder",
      "give DIR, or ask for all of the cone or change",
    );
  }
  if (folder && flags.reader === undefined) {
    const options = { ...question, admission, cwd: shared.cwd };
    const lists = await Promise.all(flags.opened.map((list) => openedIn(list, folder, options)));
    return coverFolder(folder, { ...options, opened: lists.length > 0 ? lists.flat() : undefined });
  }
  if (flags.reader === undefined || flags.opened.length > 0) {
    throw new AssayError("Cannot tell whose reads count", "give --reader NAME, and no --opened");
  }
  // Only this form needs git and the ledger.
  const { coverReads } = await import("../../tasks/commands/project_coverage.ts");
  const ofGraph: Expectation = flags.cone ? { kind: "cone", module: flags.cone } : { kind: "change" };
  return coverReads(folder ? { kind: "series", folder, ...question } : ofGraph, {
    ...shared,
    reader: flags.reader,
    admission,
  });
}

async function openedIn(list: string, folder: string, options: FolderCoverageOptions): Promise<string[]> {
  if (list === "-") {
    return parseOpenedList(decodeText(await new Response(Deno.stdin.readable).bytes()), "standard input");
  }
  const { cwd = "." } = options;
  const names = /^\[|\n|\.[a-z]/i.test(list) ? parseOpenedList(list, "--opened") : list.split(",").filter(Boolean);
  if (names.length !== 1 || names[0] !== list) return names.map((name) => name.trim());
  const info = entryAt(resolve(cwd, list));
  if (!info && !entryAt(resolve(cwd, folder, list))) throw new AssayError(`There is no file ${list}`, "check --opened");
  // An argument that belongs to the series names a file that was opened. Any other file is a list of opened files.
  const name = pathFrom(resolve(cwd, folder), resolve(cwd, list));
  const isMember = !name.startsWith("../") &&
    coverFolder(folder, options).items.some(({ files }) => files.includes(name));
  return !info || isMember ? [list] : parseOpenedList(readNamedText(cwd, list), list);
}
