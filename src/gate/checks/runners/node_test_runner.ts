import type { Package, Proposal } from "./package.ts";
import { readArguments } from "./scripts.ts";
import { testsAt } from "./test_globs.ts";

const RULES = {
  valued: `-r --require --import --loader --experimental-loader -C --conditions --env-file --test-reporter --test-shard
    --test-reporter-destination --test-name-pattern --test-skip-pattern --test-isolation --test-global-setup --tsconfig
    --test-coverage-include --test-coverage-exclude`,
  dropped:
    `--test --watch --test-reporter --test-reporter-destination --test-update-snapshots --experimental-test-coverage
    --test-shard --test-coverage-lines --test-coverage-branches --test-coverage-functions --test-coverage-include
    --test-coverage-exclude`,
};

/** Node's own reporters do not all say which file a test is in. This one is passed inline, and prints the events. */
const REPORTER = "data:text/javascript,export default async function*(events){for await(const e of events)" +
  "if(/:(start|pass|fail|plan)$/.test(e.type))yield JSON.stringify(e,['type','data','name','nesting','file','skip','todo'," +
  "'details','duration_ms','error','message','line'])+'\\n'}";

/** The check for a project that runs `node --test`, or `tsx --test`, with these arguments. */
export function nodeTest(pkg: Package, args: readonly string[], program: string): Proposal {
  const { flags, places } = readArguments(args, RULES);
  const extensions = "{js,cjs,mjs,ts,cts,mts}";
  const defaults = [`**/{test,test-*,*[._-]test}.${extensions}`, `**/test/**/*.${extensions}`];
  return {
    tool: "node",
    predicate: "tests-pass",
    run: [
      program,
      ...flags,
      "--test",
      "--test-reporter=spec",
      "--test-reporter-destination=stdout",
      `--test-reporter=${REPORTER}`,
      "--test-reporter-destination={report}",
      "{tests}",
    ],
    report: "node-json",
    places,
    tests: places.length > 0 ? testsAt(pkg, places, [`**/*.${extensions}`]) : defaults,
  };
}
