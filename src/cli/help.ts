import { VERSION } from "../host/version.ts";
import { paragraphs, type Style, table } from "../render/style.ts";
import { SHARED_FLAGS, spelled } from "./arguments.ts";
import { WIDER_NEEDS } from "./call_grants.ts";
import type { Command, Flags } from "./command.ts";
import { COMMANDS, type Listing, SECTIONS } from "./commands.ts";
import { GRANTS } from "./grants.ts";

/** What most people need, in the order in which they first need it. */
const EVERYDAY = ["levels", "init", "ci", "gate", "prove", "review", "approve", "why"];

/** What `assay --help` says. With `--all`, the other commands follow the everyday ones. */
export function overview(style: Style, all: boolean): string {
  const everyday = EVERYDAY.flatMap((wanted) => COMMANDS.filter(({ name }) => name === wanted));
  const width = Math.max(...(all ? COMMANDS : everyday).map(({ name }) => name.length));
  const section = (heading: string, listings: readonly Listing[]): string[] => [
    style.bold(heading),
    ...table(listings.map(({ name, summary }) => [name.padEnd(width), summary])),
  ];
  const others = Object.entries(SECTIONS).map(([heading, listings]) =>
    section(heading, listings.filter((listing) => !everyday.includes(listing)))
  );
  return paragraphs(
    `${style.bold(`assay ${VERSION}`)}: gates merges on fresh, signed, independently accepted evidence`,
    section("Start here", everyday),
    ...all ? others : ["`assay --help --all` lists the rest: for agents, reviewers, facts and tasks."],
    [style.bold("Options of every command"), ...flagLines(SHARED_FLAGS)],
    "Exit codes: 0 holds, 1 does not hold, 2 a fact was refuted, 3 could not run.\n`assay COMMAND --help` has an example.",
  );
}

/** What `assay COMMAND --help` says. */
export function commandHelp(
  { name, summary, needs }: Listing,
  { usage, about, example, flags }: Command,
  style: Style,
): string {
  return paragraphs(
    `${style.bold(`assay ${name}`)}: ${summary}`,
    [style.bold("Usage"), ...[usage].flat().map((form) => `  assay ${name} ${form}`.trimEnd())],
    about,
    [style.bold("Options"), ...flagLines({ ...flags, ...SHARED_FLAGS })],
    [style.bold("Example"), ...example.split("\n").map((line) => `  ${line}`)],
    [
      `Permissions: ${GRANTS[needs].join(" ")}`,
      ...Object.entries(WIDER_NEEDS[name] ?? {}).map(([word, wider]) => `  with ${word}: ${GRANTS[wider].join(" ")}`),
    ].map((line) => style.dim(line)),
  );
}

function flagLines(flags: Flags): string[] {
  return table(
    Object.entries(flags).map((
      [name, { value = "", repeats, help }],
    ) => [`${spelled(name)} ${value}`.trimEnd(), repeats ? `${help} (repeats)` : help]),
  );
}
