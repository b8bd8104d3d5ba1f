import { commandLine, counted } from "../host/mod.ts";
import type { RunStart } from "../prove/io/mod.ts";
import type { InitReport } from "../setup/commands/init.ts";
import type { RosterEntry } from "../setup/commands/keys.ts";
import { cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const SHARED = "the shared key, which does not prove who signed";

/** What `init` found and wrote. */
export function initText(report: InitReport, style: Style): string {
  const { created, checks, tried, drift, identities, home, ciLine, steps, offers, notes } = report;
  const files = table(steps.map(({ path, action, note = "" }) => [action, path, note]));
  const more = offers.length > 0 && ["also:", ...table(offers.map(({ command, does }) => [command, does]))];
  if (!created && steps.length > 0) {
    const next = steps.some(({ action }) => action !== "kept") && nextLine("git add -A && git commit", style);
    return paragraphs(files, noteLines(notes, style), more, next);
  }
  const rows = Object.entries(checks).map(([name, { predicate, run }]) => [name, predicate, commandLine(run)]);
  return paragraphs(
    created ? "Wrote assay.json." : "assay.json is there already, and was left as it is.",
    rows.length > 0 ? ["checks:", ...cutShort(table(rows), 20)] : 'No check was found: declare yours under "checks".',
    tried.length > 0 && ["tried:", ...triedLines(report, style)],
    !created && driftLines(report),
    identities.length > 0 &&
      [
        `identities (private keys are in ${safe(home)}):`,
        ...table(identities.map(({ name, roles }) => [name, roles.join(", ")])),
      ],
    files.length > 0 && ["files:", ...files],
    noteLines(notes, style),
    ["to check a committed ledger in CI, with full history:", `  ${safe(ciLine)}`],
    more,
    nextLine(
      tried.some(({ check, result }) => result === "cannot-start" && check in checks)
        ? "install what is missing, or correct assay.json; then run assay init again"
        : drift.length > 0
        ? "edit assay.json where the project is right: assay init --json has each check as it is detected now"
        : "git add -A && git commit, and push that to the base branch; then run assay ci on a branch with a change",
      style,
    ),
  );
}

/** What is shown as `init` starts to try a check. */
export function tryingLine({ check = "", commands: [first = []] }: RunStart, style: Style): string {
  return `${style.bold(`▸ trying ${safe(check)}`)}  ${style.dim(safe(commandLine(first).slice(0, 100)))}`;
}

function triedLines({ tried, checks }: InitReport, style: Style): string[] {
  const outcomes = {
    "passed": ["passed", style.good],
    "failed": ["already fails", style.warn],
    "cannot-start": ["cannot start", style.bad],
    "unfinished": ["stopped unfinished", style.warn],
  } as const;
  return table(tried.map(({ check, result, durationMs, tests, detail }) => [
    outcomes[result],
    check,
    [
      result !== "cannot-start" && `${(durationMs / 1000).toFixed(1)} s`,
      tests && counted(tests, "test"),
      checks[check]?.whole && "always runs whole",
      detail,
    ].filter(Boolean).join(", "),
  ]));
}

function driftLines({ drift }: InitReport): string[] {
  if (drift.length === 0) return ["No drift: the policy has all that is detected in the project."];
  return ["drift:", ...cutShort(table(drift.map(({ check, detail }) => [check, detail])), 20)];
}

/** The roster. */
export function rosterText(identities: readonly RosterEntry[], style: Style): string {
  if (identities.length === 0) {
    return paragraphs("The roster is empty.", nextLine("assay key add NAME --role ROLE", style));
  }
  return table(identities.map(({ name, roles, key, github, gitlab, held, shared }) => [
    name,
    roles.join(", "),
    shared ? SHARED : key?.replace(/ .*(.{12})$/, " …$1") ?? "no key",
    [held && "held here", github && `github: ${github}`, gitlab && `gitlab: ${gitlab}`].filter(Boolean).join(", "),
  ])).join("\n");
}

/** What an edit of the roster did. */
export function rosterChangeText(
  action: "add" | "rotate" | "remove",
  { name, roles, shared, github, gitlab }: RosterEntry,
  style: Style,
): string {
  const logins = [github && `${github} on GitHub`, gitlab && `${gitlab} on GitLab`].filter(Boolean).join(" and ");
  const done = {
    add: `${name} is on the roster, as ${roles.join(" and ")}${logins && `, and is ${logins}`}.`,
    rotate: `${name} has a new key. The old one signs until this is merged.`,
    remove: `${name} is off the roster. What they signed stays valid where it was merged.`,
  };
  return paragraphs(
    safe(done[action]),
    shared && action !== "remove" && noteLines([`${name} signs with ${SHARED}`], style),
    nextLine("commit assay.json: it takes effect once the base has it", style),
  );
}
