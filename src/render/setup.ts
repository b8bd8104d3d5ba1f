import { commandLine } from "../host/mod.ts";
import type { InitReport } from "../setup/commands/init.ts";
import type { RosterEntry } from "../setup/commands/keys.ts";
import { cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const SHARED = "the shared key, which does not prove who signed";

/** What `init` found and wrote. */
export function initText(report: InitReport, style: Style): string {
  const { created, checks, identities, home, ciLine, steps, offers, notes } = report;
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
    identities.length > 0 &&
      [
        `identities (private keys are in ${safe(home)}):`,
        ...table(identities.map(({ name, roles }) => [name, roles.join(", ")])),
      ],
    files.length > 0 && ["files:", ...files],
    noteLines(notes, style),
    ["to check a committed ledger in CI, with full history:", `  ${safe(ciLine)}`],
    more,
    nextLine("git add -A && git commit; then change something on a branch, and run assay gate", style),
  );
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
