import { checkFacts } from "../../facts/commands/check.ts";
import { checkRequiredFacts, recordFacts } from "../../facts/commands/record.ts";
import { KINDS } from "../../facts/kinds/mod.ts";
import { type FactReport, factsExitCode, parseClaims } from "../../facts/mod.ts";
import { readIfPresent, statOf } from "../../host/disk/mod.ts";
import { AssayError, decodeText } from "../../host/mod.ts";
import { readDocument } from "../../host/parsing/mod.ts";
import { renderFactReport } from "../../render/facts.ts";
import { nextLine, paragraphs, safe, table } from "../../render/style.ts";
import { type Call, command, type Output } from "../command.ts";
import { lineToRun } from "../failure.ts";
import { GRANTS } from "../grants.ts";

const FLAGS = {
  claim: { value: "JSON", repeats: true, help: "a claim to judge" },
  "claims-file": {
    value: "FILE",
    repeats: true,
    help: "a file of claims: a JSON list, or one on each line; - is standard input",
  },
  known: { value: "FILE", repeats: true, help: "what the claimant was told, which then has no weight" },
  grounded: { help: "exit with 1 unless the weights reach 1" },
  record: { help: "sign the results into the ledger" },
  required: { help: "judge the claims files that the policy requires of this change" },
  "allow-code": { help: "let claims run Python and C, which no sandbox holds" },
} as const;

export default command({
  usage: ["[FILE] --claim JSON… [--claims-file FILE]", "--required [--record]"],
  about: paragraphs(
    'A claim is a JSON object with a "kind", and may have "id", "path", "depends_on" and "observe". The kinds:',
    table(Object.entries(KINDS).map(([name, { summary }]) => [name, summary])),
  ),
  example: `assay check app.exe --claim '{"kind":"bytes_at","offset":0,"expected":"4d5a"}'`,
  arity: [0, 1],
  flags: FLAGS,
  run: (call) => call.flags.required ? checkRequired(call) : checkGiven(call),
});

async function checkGiven(call: Call<typeof FLAGS>): Promise<Output> {
  const { args: [file], flags, shared } = call;
  const piped = flags["claims-file"].includes("-") ? decodeText(await new Response(Deno.stdin.readable).bytes()) : "";
  const claims = [
    ...flags.claim.flatMap((text, index) => readDocument(text, `claim ${index + 1}`).value),
    ...flags["claims-file"].flatMap((path) => parseClaims(path === "-" ? piped : textAt(call, path), path)),
  ];
  if (claims.length === 0) {
    throw new AssayError(
      "There are no claims to check",
      "give --claim JSON or --claims-file FILE; --help lists the kinds",
    );
  }
  if (file !== undefined && !statOf(call.path(file))) throw noFile(file);
  const report = await (flags.record ? recordFacts : checkFacts)(claims, {
    ...shared,
    file,
    known: flags.known.map((path) => textAt(call, path)),
    supplied: [...flags["claims-file"], ...flags.known],
    runEngines: true,
    allowCode: flags["allow-code"],
  });
  const next = lineWithGrants(report);
  return {
    json: { ...report, next },
    text: (style) => paragraphs(renderFactReport(report, style), next !== undefined && nextLine(next, style)),
    exitCode: factsExitCode(report, flags.grounded),
  };
}

async function checkRequired({ args, flags, shared }: Call<typeof FLAGS>): Promise<Output> {
  if ([...args, ...flags.claim, ...flags["claims-file"], ...flags.known].length > 0) {
    throw new AssayError(
      "--required takes its claims from the policy",
      "leave out FILE, --claim, --claims-file and --known",
    );
  }
  const options = { ...shared, record: flags.record, runEngines: true, allowCode: flags["allow-code"] };
  const reports = await checkRequiredFacts(options);
  const next = reports.map(lineWithGrants).find(Boolean);
  return {
    json: { reports, next },
    text: (style) =>
      paragraphs(
        ...reports.map((report) => `${safe(report.claimsFile)}: ${renderFactReport(report, style)}`),
        next !== undefined && nextLine(next, style),
      ) ||
      "This change owes no facts.",
    exitCode: reports.map((report) => factsExitCode(report, flags.grounded)).sort().at(-1),
  };
}

/** This command with the permissions that engines need, if a claim was left open for want of one. */
function lineWithGrants({ lacksGrant }: FactReport): string | undefined {
  return lacksGrant ? lineToRun(GRANTS.run, Deno.args) : undefined;
}

function textAt(call: Call<typeof FLAGS>, path: string): string {
  const bytes = readIfPresent(call.path(path));
  if (!bytes) throw noFile(path);
  return decodeText(bytes);
}

function noFile(path: string): AssayError {
  return new AssayError(`There is no file ${path}`, "check the path");
}
