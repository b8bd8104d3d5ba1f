import type { ClaimDetail } from "../../gate/commands/claims.ts";
import type { ChangeReport } from "../../gate/commands/report.ts";
import { commandLine, counted } from "../../host/mod.ts";
import { OUTCOMES, type Run, shortId, type TestResult } from "../../ledger/mod.ts";
import { type Content, type Html, markup, preformatted } from "./html.ts";
import { badge, fold, type Links, section, someOf } from "./parts.ts";

/** The most tests to list for one claim. Those that did not pass are listed first. */
const MAX_TESTS = 5000;
const OTHER_TREES = { "base": "on the merge base", "base-tests": "with the base's tests" } as const;

/** The claims that decided a row and, behind a click, the change's other claims. */
export function claimsSection({ claims, gate }: ChangeReport, links: Links): Content {
  if (claims.length === 0) return null;
  const cited = new Set(gate.rows.map(({ claim }) => claim));
  const { deciding = [], other = [] } = Object.groupBy(claims, ({ id }) => cited.has(id) ? "deciding" : "other");
  const others = markup`<div class="list">${other.map((claim) => claimEntry(claim, links, false))}</div>`;
  return section(
    "claims",
    "Evidence",
    `${counted(deciding.length, "claim")} behind the verdict`,
    markup`<div class="list">${deciding.map((claim) => claimEntry(claim, links, true))}
      ${other.length > 0 && fold(`${counted(other.length, "other claim")} of this change`, others)}</div>`,
  );
}

function claimEntry(claim: ClaimDetail, links: Links, decides: boolean): Html {
  const { id, predicate, status, fresh, stale, subjects, run, tree, failure } = claim;
  const names = (modules: readonly string[]): Content => someOf(modules.map((name) => links.modules.link(name)), 8);
  const since = claim.changedSince.map((path) => links.files.link(path));
  const facts: [string, Content][] = [
    ["Failure", failure],
    ["About", [names(subjects), markup` <span class="aside">(scope: ${claim.scope})</span>`]],
    ["Stale for", !fresh && names(stale)],
    ["Changed since", since.length > 0 && someOf(since, 8)],
    ...run ? runFacts(run) : [],
    ["History", history(claim)],
    ["Tests", claim.tests.length > 0 && testList(claim.tests)],
    [
      "Output",
      run?.output.tail &&
      fold("its last lines", markup`<pre>${preformatted(run.output.tail)}</pre>`, { open: !!failure }),
    ],
  ];
  const aside = [run?.check, tree && OTHER_TREES[tree], claim.tests.length > 0 && tally(claim.tests), `by ${claim.by}`];
  return fold(
    markup`${badge(status)}<b>${predicate}</b><code>${shortId(id)}</code>
      <span class="aside">${aside.filter(Boolean).join(" · ")}</span>
      ${!fresh && badge(stale.length < subjects.length ? "partly stale" : "stale")}`,
    markup`<dl>${facts.map(([term, value]) => !!value && markup`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`,
    { id: links.claims.idOf(id), open: decides && fresh && status !== "accepted" && status !== "attested" },
  );
}

function runFacts({ commands, exitCode, durationMs, platform, tools, shard }: Run): [string, Content][] {
  const setting = [platform, shard && `shard ${shard}`, ...Object.entries(tools).map((tool) => tool.join(" "))];
  return [
    ["Ran", commands.length > 0 && markup`<pre>${preformatted(commands.map(commandLine).join("\n"))}</pre>`],
    [
      "Saw",
      `exit code ${exitCode} after ${(durationMs / 1000).toFixed(1)} s, on ${setting.filter(Boolean).join(", ")}`,
    ],
  ];
}

function history({ by, at, reason, failure, history }: ClaimDetail): Html {
  const events = [{ move: failure ? "failed" : "attested", by, at, reason }, ...history].map((event) =>
    markup`<li>${badge(event.move)} <b>${event.by}</b>
      <span class="aside">${event.at.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC")}</span>
      ${event.reason && markup`<blockquote>${preformatted(event.reason)}</blockquote>`}</li>`
  );
  return markup`<ol class="history">${events}</ol>`;
}

function testList(tests: readonly TestResult[]): Html {
  const worstFirst = tests.toSorted((a, b) => OUTCOMES.indexOf(b.outcome) - OUTCOMES.indexOf(a.outcome));
  const shown = worstFirst.slice(0, MAX_TESTS);
  const item = ({ id, outcome }: TestResult): Html => markup`<li>${badge(outcome)} ${id}</li>`;
  const { passed = [], unusual = [] } = Object.groupBy(
    shown,
    ({ outcome }) => outcome === "passed" ? outcome : "unusual",
  );
  const files = [...Map.groupBy(passed, ({ file }) => file ?? "in no known file")].map(([file, group]) =>
    fold(
      markup`<code>${file}</code><span class="aside">${group.length} passed</span>`,
      markup`<ul>${group.map(({ id }) => markup`<li>${id.replace(`${file}::`, "")}</li>`)}</ul>`,
    )
  );
  return markup`<ul class="tests">${unusual.map(item)}</ul>
    ${files.length > 5 ? fold(`${passed.length} passed, in ${files.length} files`, files) : files}
    ${tests.length > shown.length && `and ${tests.length - shown.length} more: \`assay claim ID --json\` lists all`}`;
}

function tally(tests: readonly TestResult[]): string {
  const groups = Map.groupBy(tests, ({ outcome }) => outcome);
  return OUTCOMES.flatMap((outcome) => groups.has(outcome) ? `${groups.get(outcome)!.length} ${outcome}` : []).join(
    ", ",
  );
}
