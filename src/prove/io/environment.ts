import { delimiter } from "../../host/libraries/os_path.ts";
import { type Environment, IS_WINDOWS, programFolders } from "../../host/process/mod.ts";

/** What would let a check sign, reach the user's repository from a hook, steer a CI job, or act on the forge. */
const POWERS = [
  "ASSAY_.* SSH_AUTH_SOCK SSH_AGENT_PID",
  "GIT_(?!EXEC_PATH$|SSL_CA(INFO|PATH)$).*",
  "GITHUB_(ENV|OUTPUT|PATH|STEP_SUMMARY|STATE)",
  "(GITHUB|GH)(_ENTERPRISE)?_TOKEN ACTIONS_(RUNTIME_TOKEN|ID_TOKEN_REQUEST_(TOKEN|URL))",
  "(GITLAB|GL)(_ACCESS|_PRIVATE|_API)?_TOKEN",
  "CI_(JOB_TOKEN|JOB_JWT.*|REPOSITORY_URL|(REGISTRY|DEPLOY|DEPENDENCY_PROXY)_PASSWORD)",
];

/** What would make a runner select other tests, load other code, or rewrite what the tests expect. */
const RUNNER_SWITCHES = [
  "PYTEST_(ADDOPTS|PLUGINS|DISABLE_PLUGIN_AUTOLOAD|CURRENT_TEST|XDIST_.*) PYTHON(OPTIMIZE|INSPECT|WARNINGS)",
  "TOX_(OVERRIDE|SKIP_ENV) TOXENV COVERAGE_(RCFILE|PROCESS_START) INLINE_SNAPSHOT_DEFAULT_FLAGS",
  "NODE_(OPTIONS|TEST_CONTEXT) NPM_CONFIG_(NODE_OPTIONS|SCRIPT_SHELL|IGNORE_SCRIPTS|IF_PRESENT) BUN_OPTIONS",
  // npx sets these for what it starts, and an npx in a check would obey them.
  "NPM_CONFIG_(PACKAGE|CALL|YES)",
  "MOCHA_OPTIONS JEST_(JASMINE|WORKER_ID) VITEST(_.*)? TAP_(GREP|INVERT|ONLY|SNAPSHOT|RCFILE) UPDATE_SNAPSHOTS?",
  "GOFLAGS",
  "NEXTEST(_.*)? CARGO_TARGET_.*_RUNNER CARGO_ALIAS_.* RUSTDOCFLAGS RUST_TEST_(NOCAPTURE|SHUFFLE.*)",
  "INSTA_(UPDATE|FORCE_PASS|FORCE_UPDATE.*) UPDATE_EXPECT TRYBUILD TRYCMD SNAPSHOTS",
  "MAVEN_(ARGS|CONFIG) ORG_GRADLE_PROJECT_.*TEST.*",
  "SPEC SPEC_OPTS RUBYOPT TESTOPTS",
  "GTEST_(?!COLOR$).* TESTBRIDGE_TEST_ONLY CTEST_NO_TESTS_ACTION",
  "BASH_ENV MAKEFILES (GNU)?MAKEFLAGS",
];

/** What parts the folders of a search path, on whichever system the policy was written. A drive's colon does not. */
const LIST_MARK = /;|(?<!(?:^|;)[a-z]):|:(?![\\/])/i;

/** Set for every check. A quiet Cargo, by a variable or by its configuration, prints dots and names no test. */
const SET = { PYTHONDONTWRITEBYTECODE: "1", CARGO_TERM_QUIET: "false" };

// npm reads its variables in either case, and Windows all of them.
const WITHHELD = new RegExp(`^(${[...POWERS, ...RUNNER_SWITCHES].join(" ").replaceAll(" ", "|")})$`, "i");

// These also carry what a build needs, such as memory and proxies, so only their switches for tests are taken out.
const JVM_OPTIONS = /^(MAVEN_OPTS|GRADLE_OPTS|JAVA_OPTS|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS)$/;
const JVM_TEST_SWITCHES = [
  /^-D(skip\w*|(it\.)?test|groups|excludedGroups|enableAssertions)(=|$)/,
  /^-D(maven\.test|surefire|failsafe|junit)\./,
  /^-(da|disableassertions)(:|$)/,
];

/**
 * The environment of a program that runs in the folder `cwd`: what is inherited, less whatever gives it powers or
 * alters a runner, plus what its check declares. The project's own programs come first on PATH.
 */
export function checkEnvironment(
  cwd: string,
  inherited: Environment,
  declared: Environment = {},
  fromScratchCopy: Environment = {},
): Environment {
  const kept = Object.entries({ ...inherited, ...fromScratchCopy })
    .filter(([name]) => !WITHHELD.test(name))
    .map(([name, value]) => [name, JVM_OPTIONS.test(name) ? withoutTestSwitches(value) : value] as const);
  const entries = [...kept, ...Object.entries({ ...SET, PWD: cwd, ...declared })];
  const env = Object.fromEntries(entries.map(([name, value]) => [IS_WINDOWS ? name.toUpperCase() : name, value]));
  env.PATH = searchPath([...programFolders(cwd), env.PATH]);
  if (declared.PYTHONPATH !== undefined) {
    // The scratch copy's first entry is the hook that keeps imports out of the user's tree.
    env.PYTHONPATH = searchPath([
      fromScratchCopy.PYTHONPATH?.split(delimiter)[0],
      ...declared.PYTHONPATH.split(LIST_MARK),
    ]);
  }
  return env;
}

function withoutTestSwitches(options: string): string {
  const isSwitch = (option: string): boolean => JVM_TEST_SWITCHES.some((pattern) => pattern.test(option));
  return options.replace(/(?:"[^"]*"|'[^']*'|\S)+/g, (option) => isSwitch(option.replace(/["']/g, "")) ? "" : option);
}

function searchPath(entries: readonly (string | undefined)[]): string {
  return entries.filter(Boolean).join(delimiter);
}
