// What holding adds to a runner's command. Each is a saving only: a runner that is not listed is run as it is.

import { programOf } from "../../gate/checks/mod.ts";
import type { CoverageFormat, NamedCheck } from "../../gate/mod.ts";

/** Flags to add. Each takes the place of any flag of the command that `replaces` matches. */
interface Flags {
  readonly add: readonly string[];
  readonly replaces?: RegExp;
}

interface Runner {
  /** The word of the command after which flags may stand. */
  readonly after: string;
  /** Where that word alone does not tell the runner. */
  readonly program?: string;
  readonly stopsEarly?: Flags;
  /** Coverage that needs nothing more, or a plugin that the project may well have. */
  readonly measures?: Flags & { readonly format: CoverageFormat };
  /** For a runner that takes whole packages: the flags that narrow a run to some tests. */
  only?(titles: readonly string[]): string[];
}

/** A filter is one argument, which cannot be split over several commands. Windows takes 32,767 characters in all. */
const LONGEST_FILTER = 4000;

const RUNNERS: readonly Runner[] = [
  {
    after: "pytest",
    stopsEarly: { add: ["--maxfail=1", "--tb=no"], replaces: /^--(maxfail|tb)=/ },
    measures: {
      add: ["--cov=.", "--cov-report=lcov:{coverage}", "--cov-fail-under=0"],
      replaces: /^--no-cov$/,
      format: "lcov",
    },
  },
  {
    program: "go",
    after: "test",
    // Vet takes time, and would reject a forced condition as suspect.
    stopsEarly: { add: ["-failfast", "-vet=off"] },
    measures: { add: ["-coverprofile={coverage}", "-coverpkg=./..."], format: "go-profile" },
    only: (titles) => [`-run=^(${titles.join("|")})$`],
  },
  {
    program: "deno",
    after: "test",
    stopsEarly: { add: ["--fail-fast"] },
    measures: { add: ["--coverage={coverage}"], format: "lcov" },
  },
  {
    program: "node",
    after: "--test",
    measures: {
      add: ["--experimental-test-coverage", "--test-reporter=lcov", "--test-reporter-destination={coverage}"],
      format: "lcov",
    },
  },
  {
    program: "vitest",
    after: "run",
    stopsEarly: { add: ["--bail=1"], replaces: /^--bail=/ },
    measures: {
      add: ["--coverage.enabled=true", "--coverage.reporter=lcovonly", "--coverage.reportsDirectory={coverage}"],
      replaces: /^--coverage\.(enabled|reporter)=/,
      format: "lcov",
    },
  },
  { program: "unittest", after: "{tests}", stopsEarly: { add: ["--failfast"] } },
  { program: "manage", after: "test", stopsEarly: { add: ["--failfast"] } },
  { program: "django", after: "test", stopsEarly: { add: ["--failfast"] } },
  { after: "mocha", stopsEarly: { add: ["--bail"], replaces: /^--no-bail$/ } },
  { after: "rspec", stopsEarly: { add: ["--fail-fast"], replaces: /^--no-fail-fast$/ } },
  { program: "cargo", after: "test", stopsEarly: { add: [], replaces: /^--no-fail-fast$/ } },
];

/** The check, made to stop at its first failure where its runner can. */
export function stoppingEarly(check: NamedCheck): NamedCheck {
  return withFlags(check, runnerOf(check)?.stopsEarly);
}

/** The check, made to say which lines ran. Undefined if its runner has no way to. */
export function measuring(check: NamedCheck): NamedCheck | undefined {
  if (check.coverage) return check;
  const measures = runnerOf(check)?.measures;
  return measures && { ...withFlags(check, measures), coverage: measures.format };
}

/** The check, made to run only these tests where choosing their files would take in a whole package. */
export function narrowedTo(check: NamedCheck, titles: readonly string[]): NamedCheck {
  const fits = titles.length > 0 && titles.join("|").length <= LONGEST_FILTER;
  const only = fits && !check.run.some((word) => /^--?run\b/.test(word)) && runnerOf(check)?.only;
  return only ? withFlags(check, { add: only(titles) }) : check;
}

function runnerOf({ run }: NamedCheck): Runner | undefined {
  return RUNNERS.find((runner) => placeOfFlags(runner, run) > 0);
}

/** Where in a command a runner's flags may stand, or 0 if the command does not start it. */
function placeOfFlags({ after, program = after }: Runner, run: readonly string[]): number {
  const words = run.map(programOf);
  return words.includes(program) ? words.indexOf(after, words.indexOf(program)) + 1 : 0;
}

function withFlags(check: NamedCheck, flags: Flags | undefined): NamedCheck {
  if (!flags) return check;
  const kept = check.run.filter((word) => !flags.replaces?.test(word));
  return { ...check, run: kept.toSpliced(placeOfFlags(runnerOf(check)!, kept), 0, ...flags.add) };
}
