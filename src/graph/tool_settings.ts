// The settings of linters, commit hooks, docs builders and services. Only the tool reads them, so they bear on a claim
// only where a check or some code runs that tool. Settings that shape what is built or shipped are not among these.

import { folderOf, nameOf } from "../host/mod.ts";
import { anyOf } from "./names.ts";

/** A tool that is no part of the product. */
export interface Tool {
  /** The words by which a command or an import names it, parted by spaces. */
  readonly words: string;
  /** Whether other linters and build tools may start it, or read its settings, without naming it. */
  readonly isLinter: boolean;
}

const rc = (tool: string): RegExp => new RegExp(String.raw`\.${tool}(rc|ignore)?(\.\w+)?|${tool}\.config\.\w+`);

const LINTERS: Readonly<Record<string, RegExp>> = {
  "eslint": rc("eslint"),
  "prettier": rc("prettier"),
  "stylelint": rc("stylelint"),
  "oxlint": rc("oxlint"),
  "oxfmt": rc("oxfmt"),
  "biome @biomejs/biome": /\.?biome\.jsonc?/,
  "dprint": /\.?dprint\.jsonc?/,
  "ruff": /\.?ruff\.toml/,
  "flake8": /\.flake8/,
  "pylint": /\.?pylintrc(\.toml)?/,
  "isort": /\.isort\.cfg/,
  "mypy": /\.?mypy\.ini/,
  "pyright basedpyright": /pyrightconfig\.json/,
  "golangci": /\.golangci\.(ya?ml|toml|json)/,
  "clippy": /\.?clippy\.toml/,
  "rustfmt": /\.?rustfmt\.toml/,
  "cargo-deny": /\.?deny\.toml/,
  "rubocop standardrb": /\.(rubocop|standard)(_todo)?\.yml/,
  "clang-format clang-tidy": /\.clang-(format|tidy)/,
  "markdownlint": /\.markdownlint[\w.-]*/,
  "yamllint": /\.yamllint(\.ya?ml)?/,
  "shellcheck": /\.shellcheckrc/,
  "typos": /[._]?typos\.toml/,
  "codespell": /\.codespellrc/,
  "cspell": /\.?cspell\.(json|ya?ml)/,
  "taplo": /\.?taplo\.toml/,
};
const OTHERS: Readonly<Record<string, RegExp>> = {
  "pre-commit pre_commit prek": /\.pre-commit-config\.ya?ml/,
  "lefthook": /\.?lefthook\.(ya?ml|toml|json)/,
  "lint-staged": /\.lintstagedrc(\.\w+)?|lint-staged\.config\.\w+/,
  "commitlint": rc("commitlint"),
  "mkdocs zensical": /mkdocs([.-][\w.-]+)?\.ya?ml|zensical\.toml/,
  "typedoc": /typedoc\.json/,
  "doxygen": /Doxyfile/,
  "sonar": /sonar-project\.properties/,
  "codeclimate": /\.codeclimate\.ya?ml/,
  "codacy": /\.codacy\.ya?ml/,
  "deepsource": /\.deepsource\.toml/,
  "coderabbit": /\.coderabbit\.ya?ml/,
  "crowdin": /crowdin\.ya?ml/,
};

const whole = (names: RegExp): RegExp => new RegExp(`^(${names.source})$`);
const TOOLS = [LINTERS, OTHERS].flatMap((table) =>
  Object.entries(table).map(([words, names]) => ({ words, isLinter: table === LINTERS, names: whole(names) }))
);
const ANY_SETTINGS = whole(anyOf(...Object.values(LINTERS), ...Object.values(OTHERS)));
/** Where such a file is something that the project ships or tests with. */
const SAMPLE = /test|spec|fixture|template|example|sample|scaffold|skeleton|starter|\{\{/i;

/** The tool that a file holds the settings of. `isRoot` says whether a folder is that of a package. */
export function toolOf(path: string, isRoot: (folder: string) => boolean): Tool | undefined {
  const [name, folder] = [nameOf(path), folderOf(path)];
  if (!ANY_SETTINGS.test(name) || SAMPLE.test(folder)) return undefined;
  const isPlaced = folder === "." || /^docs?(\/|$)/.test(folder) || isRoot(folder);
  return isPlaced ? TOOLS.find(({ names }) => names.test(name)) : undefined;
}
