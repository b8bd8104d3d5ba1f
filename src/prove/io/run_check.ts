import { preparationOf } from "../../gate/checks/mod.ts";
import type { Check } from "../../gate/mod.ts";
import { discardFolder, makeTemporaryFolder } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, commandLine, counted, encodeText } from "../../host/mod.ts";
import type { Environment } from "../../host/process/mod.ts";
import type { LineCoverage, Observation, TestResult } from "../../ledger/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import { readFindings } from "../findings/mod.ts";
import { mergeLineCoverage, readLineCoverage } from "../line_coverage/mod.ts";
import { goTranscriber, mochaFailures } from "../readable_output.ts";
import { mergeResults } from "../test_reports/merge.ts";
import { readComplaints, readReport, type ReportContext } from "../test_reports/mod.ts";
import { maskSecrets, maskValues, secretValues } from "../../host/secrets/mod.ts";
import { fitDiagnostics, Printed } from "./diagnostics.ts";
import { endsInPytestExit, nodeExitGuard } from "./early_exit.ts";
import { checkEnvironment } from "./environment.ts";
import { fitToStore, OutputRecord } from "./output_record.ts";
import { type CommandRun, runCommand } from "./run_command.ts";
import { goCacheKeys, redateCrates } from "./stale_builds.ts";
import { toolVersions } from "./tool_versions.ts";

/** A check to run, and where. */
export interface RunRequest {
  /** The absolute path of the project, or of a scratch copy of it. */
  readonly root: string;
  readonly check: Check;
  /** The check's `run` with `{tests}` filled in: several commands, if the tests do not fit on one command line. */
  readonly commands: readonly (readonly string[])[];
  /** The files at `root`, by which the paths in reports are placed. */
  readonly snapshot: Snapshot;
  /** The variables that a scratch copy asks for. */
  readonly env?: Readonly<Record<string, string>>;
  /** Leaves out the check's `prepare`: it has run at `root`, and nothing that it builds from has changed since. */
  readonly prepared?: boolean;
  /** Set for one of many runs. It asks for no versions, and is ended as if out of time beyond this memory. */
  readonly trial?: { readonly maxMemoryBytes?: number };
  /** Whether to read what failed tests said, and the findings of a check that has no tests. */
  readonly explains?: boolean;
  /** Takes the output as it comes, unmasked. The check waits while a promise is pending. */
  onOutput?(chunk: Uint8Array): void | Promise<void>;
  /** Ends the check, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** What one command showed. */
type CommandResult = Pick<Observation, "exitCode" | "tests" | "coverage" | "fault" | "diagnostics">;

const DEFAULT_TIMEOUT_SECONDS = 30 * 60;
/** The exit code that timeout(1) gives. */
const TIMED_OUT = 124;

/** Prepares, runs a check's commands in turn, past failures, and says what it saw. Throws if the check is not installed. */
export async function runCheck(request: RunRequest): Promise<Observation> {
  const { check, commands: [argv], signal } = request;
  if (!argv) throw new AssayError("There is no command to run", "give the check a `run`");
  // Runners report real paths, and the temporary folder is behind a link on macOS.
  const root = await Deno.realPath(request.root);
  const cwd = join(root, check.cwd ?? ".");
  const env = checkEnvironment(cwd, Deno.env.toObject(), check.env, request.env);
  const secrets = secretValues([...Object.entries(Deno.env.toObject()), ...Object.entries(env)]);
  const tools = request.trial ? {} : await toolVersions({ argv, cwd, env, signal });

  const output = new OutputRecord();
  const temporary = await makeTemporaryFolder("assay-run-");
  try {
    const started = performance.now();
    const results = await runCommands({ ...request, root, env }, temporary, output);
    const durationMs = Math.round(performance.now() - started);
    const { tests, fault, diagnostics = [], ...rest } = combine(results);
    const hidden = { secrets, folders: { [temporary]: "<tmp>", [root]: ".", [request.root]: "." } };
    const listed = tests && await maskIds(tests, secrets);
    // A message is kept under its test's id, so that of an id which had to be masked is dropped.
    const ids = new Set(diagnostics.length > 0 ? listed?.map(({ id }) => id) : []);
    const said = diagnostics.filter(({ test }) => test === undefined || ids.has(test));
    const observation = {
      ...rest,
      durationMs,
      output: await output.summary(hidden),
      tools,
      ...listed && { tests: listed },
      ...said.length > 0 && { diagnostics: await fitDiagnostics(said, hidden) },
      ...fault && { fault: await fitToStore(fault, hidden) },
    };
    signal?.throwIfAborted();
    return observation;
  } finally {
    await discardFolder(temporary);
  }
}

/** Whether Assay ended a run for taking too long. */
export function wasEnded({ exitCode, fault }: Observation): boolean {
  return exitCode === TIMED_OUT && fault !== undefined;
}

async function runCommands(request: RunRequest, temporary: string, output: OutputRecord): Promise<CommandResult[]> {
  const { root, check, snapshot, signal } = request;
  const place = { root, cwd: check.cwd ?? ".", snapshot };
  const seconds = check.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const deadline = performance.now() + seconds * 1000;
  const timedOut = { exitCode: TIMED_OUT, fault: `timed out after ${counted(seconds, "second")}` };
  const start = async (
    as: Check,
    argv: readonly string[],
    env: Environment,
    printed?: Printed,
  ): Promise<CommandRun> => {
    const process = {
      ...request.trial,
      argv,
      cwd: join(root, place.cwd),
      env,
      signal,
      timeoutMs: deadline - performance.now(),
    };
    const transcribe = as.report === "go-json" ? goTranscriber() : undefined;
    return runCommand(as, process, await Deno.makeTempDir({ dir: temporary }), (chunk, stream) => {
      output.add(chunk, stream);
      printed?.add(chunk, stream);
      return request.onOutput?.(transcribe && stream === "stdout" ? transcribe(chunk) : chunk);
    });
  };

  const buildEnv = { ...request.env, ...goCacheKeys(snapshot, request.env ?? {}) };
  await redateCrates(check, place);
  for (const argv of request.prepared ? [] : preparationOf(check, snapshot)) {
    const run = await start({ predicate: check.predicate, run: argv }, argv, buildEnv);
    if (run.timedOut) return [timedOut];
    if (run.neverStarted) throw run.neverStarted;
    if (run.exitCode !== 0) return [{ exitCode: run.exitCode, fault: `preparing failed: ${commandLine(argv)}` }];
  }

  const env = { ...buildEnv, ...await nodeExitGuard(check, snapshot, buildEnv, temporary) };
  const results: CommandResult[] = [];
  for (const argv of request.commands) {
    const printed = request.explains && !check.report && check.predicate !== "tests-pass" ? new Printed() : undefined;
    const run = await start(check, argv, env, printed);
    if (run.timedOut) return [timedOut];
    // Once a command has run, its outcome must be recorded, whatever becomes of the next.
    if (run.neverStarted && results.length === 0) throw run.neverStarted;
    const read = testsOf(run, check, place);
    if (check.report === "mocha-json" && read.tests?.some(({ outcome }) => outcome === "failed")) {
      await request.onOutput?.(encodeText(run.readReports().map(mochaFailures).join("")));
    }
    const hasFailed = read.tests?.some(({ outcome }) => outcome === "failed" || outcome === "flaky");
    const diagnostics = [
      ...printed && run.exitCode !== 0 ? readFindings(printed.texts(), place) : [],
      ...request.explains && hasFailed ? readComplaints(check.report!, run.readReports(), place) : [],
    ];
    results.push({ exitCode: run.exitCode, ...read, diagnostics, coverage: lineCoverageOf(run, check, place) });
  }
  return results;
}

function testsOf(run: CommandRun, check: Check, place: ReportContext): Pick<CommandResult, "tests" | "fault"> {
  if (!check.report) return {};
  if (endsInPytestExit(run.ending)) return { fault: "the run stopped early: pytest.exit() was called" };
  try {
    return { tests: readReport(check.report, run.readReports(), place) };
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    return { fault: error.message.replace(/^The /, "the ") };
  }
}

function lineCoverageOf(run: CommandRun, { coverage: format }: Check, place: ReportContext): LineCoverage | undefined {
  if (!format) return undefined;
  try {
    const parts = run.readLineCoverage().map((text) => readLineCoverage(format, text, place));
    return parts.length > 0 ? mergeLineCoverage(parts) : undefined;
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
  }
}

/** Tests and coverage are known only if every command told of them: a part must not pass for the whole. */
function combine(results: readonly CommandResult[]): CommandResult {
  const coverages = results.flatMap(({ coverage }) => coverage ?? []);
  return {
    exitCode: results.find(({ exitCode }) => exitCode !== 0)?.exitCode ?? 0,
    diagnostics: results.flatMap(({ diagnostics = [] }) => diagnostics),
    fault: results.find(({ fault }) => fault)?.fault,
    ...results.every(({ tests }) => tests) && { tests: results.flatMap(({ tests }) => tests ?? []) },
    ...coverages.length === results.length && { coverage: mergeLineCoverage(coverages) },
  };
}

async function maskIds(tests: readonly TestResult[], secrets: readonly string[]): Promise<readonly TestResult[]> {
  // An id must be the same on every machine, and a test database's password is often a word, such as "postgres".
  const unlikeWords = secrets.filter((secret) => !/^[a-z_-]{0,15}$/i.test(secret));
  const mask = (text: string): Promise<string> => maskSecrets(maskValues(text, unlikeWords));
  // One scan of all ids costs far less than a scan of each, and almost always finds nothing.
  const ids = tests.map(({ id }) => id).join("\n");
  if (await mask(ids) === ids) return mergeResults(tests);
  const masked: TestResult[] = [];
  for (const test of tests) masked.push({ ...test, id: await mask(test.id) });
  return mergeResults(masked);
}
