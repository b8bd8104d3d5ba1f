// The files that judge the work, known by their names.

import { anyOf, isCiDefinition } from "../../graph/mod.ts";
import { OBSERVED_FILE } from "../policy/observed.ts";
import { POLICY_FILE } from "../policy/policy.ts";

/** Matches a file of one of these names, in any folder. */
function named(...names: RegExp[]): RegExp {
  return new RegExp(`(^|/)(${anyOf(...names).source})$`);
}

const ROLES: readonly (readonly [role: string, paths: RegExp])[] = [
  [
    "instructs coding agents, or sets what they may do",
    named(
      /(AGENTS?|CLAUDE|GEMINI)(\.\w+)?\.md|\.(cursor|windsurf|cline)rules|\.cursorignore|\.mcp\.json/,
      /\.(claude|cursor|codex|gemini|windsurf|clinerules|agents|roo|junie|kiro)\/.*|\.aider\.conf\.ya?ml/,
      /\.github\/(copilot-instructions\.md|(instructions|prompts|agents|hooks|skills)\/.*)|\.vscode\/mcp\.json/,
      /opencode\.jsonc?/,
    ),
  ],
  [
    "sets what is checked before a commit or a merge",
    named(/\.pre-commit-config\.ya?ml|\.?lefthook\.\w+|\.(husky|githooks)\/.*|\.mergify\.ya?ml|\.?lint-?staged[\w.]*/),
  ],
  [
    "sets what a linter or formatter checks",
    named(
      /\.(eslint|oxlint|prettier|stylelint|markdownlint|secretlint|jshint|oxfmt)(rc|ignore)?(\.\w+)?/,
      /(eslint|oxlint|prettier|stylelint)\.config\.\w+|\.?biome\.jsonc?|tslint\.json|\.?dprint\.jsonc?/,
      /\.?ruff\.toml|\.flake8|\.?pylintrc(\.toml)?|\.isort\.cfg|\.bandit|\.pydocstyle|\.pycodestyle/,
      /\.golangci\.\w+|staticcheck\.conf|\.?revive\.toml|\.?(clippy|rustfmt|deny)\.toml/,
      /\.(rubocop|standard)(_todo)?\.yml|\.clang-(tidy|format)|\.shellcheckrc|\.yamllint(\.ya?ml)?/,
      /(checkstyle|spotbugs|findbugs|pmd|detekt)[\w-]*\.(xml|ya?ml)|config\/(checkstyle|detekt|pmd|spotbugs)\/.*/,
      /\.gitleaks(\.toml|ignore)|\.semgrep(\.ya?ml|ignore)|sonar-project\.properties/,
      /[._]?typos\.toml|\.codespellrc|\.?cspell\.\w+|\.?taplo\.toml|\.markdownlint[\w.-]*|oxfmt\.config\.\w+/,
      /\.(codeclimate|codacy|coderabbit)\.ya?ml|\.deepsource\.toml|\.commitlintrc(\.\w+)?|commitlint\.config\.\w+/,
    ),
  ],
  [
    "sets how types are checked",
    named(/[tj]sconfig([.-][\w.-]+)?\.json|\.?mypy\.ini|pyrightconfig\.json|(ty|pyrefly)\.toml|\.flowconfig/),
  ],
  [
    "sets how coverage is measured",
    named(
      /\.coveragerc(\.toml)?|\.(nyc|c8)rc(\.\w+)?|nyc\.config\.\w+|\.?codecov\.ya?ml|\.simplecov|\.?tarpaulin\.toml/,
    ),
  ],
  [
    "sets how the tests run",
    named(
      /(jest|vitest|ava|playwright|cypress)\.(config|workspace)(\.\w+)+|karma\.conf\.\w+|\.(mocha|tap)rc(\.\w+)?/,
      /mocha\.opts|\.?pytest\.(ini|toml)|tox\.(ini|toml)|noxfile\.py|\.rspec|\.config\/nextest\.toml/,
      /junit-platform\.properties/,
    ),
  ],
];

/** How a file of this name judges the work, as the rest of a sentence about it. Undefined if it does not. */
export function policyRoleOf(path: string): string | undefined {
  if (path === POLICY_FILE) return "is the gate's own policy";
  if (path === OBSERVED_FILE) return "says what tests were seen to use";
  if (isCiDefinition(path)) return path.endsWith("CODEOWNERS") ? "says who must review" : "says what CI runs";
  return ROLES.find(([, paths]) => paths.test(path))?.[0];
}
