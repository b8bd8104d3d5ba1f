// Ruff, Flake8 and mypy: as the project starts them, or else wherever it has configured them.

import { iniSection, iniValue } from "../selection/ini.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import type { Package, Proposal } from "./package.ts";
import { linterCall } from "./project_calls.ts";
import { interpreter } from "./python_setup.ts";

/** The lint check of a Python project, if it has a linter. */
export function pythonLinter(pkg: Package): Proposal[] {
  const [ruff, flake8] = [linterCall(pkg, /^ruff check\b/), linterCall(pkg, /^flake8\b/)];
  const hasRuff = pkg.has("ruff.toml", ".ruff.toml") || valueAt(pkg.toml("pyproject.toml"), "tool", "ruff");
  if (ruff || (hasRuff && !flake8)) {
    const args = ruff?.args.slice(1).filter((word, at, all) => !isAboutOutput(word, all[at - 1])) ?? [];
    return [{ tool: "ruff", predicate: "lint-clean", run: ["ruff", "check", "--no-fix", ...args] }];
  }
  const hasFlake8 = [".flake8", "setup.cfg", "tox.ini"].some((name) => iniSection(pkg.text(name), "flake8"));
  if (!flake8 && !hasFlake8) return [];
  const run = [interpreter(pkg), "-m", "flake8", "--extend-exclude=.venv,venv", ...flake8?.args ?? []];
  return [{ tool: "flake8", predicate: "lint-clean", run }];
}

/** Findings are read from a linter's usual output. */
function isAboutOutput(word: string, previous = ""): boolean {
  return /^--(output-format|no-fix$)/.test(word) || previous === "--output-format";
}

/** The type check of a Python project, if it uses mypy. */
export function mypy(pkg: Package): Proposal[] {
  const args = linterCall(pkg, /^mypy\b/)?.args ?? configuredTargets(pkg);
  return args ? [{ tool: "mypy", predicate: "typecheck-clean", run: [interpreter(pkg), "-m", "mypy", ...args] }] : [];
}

/** What to give a mypy that the project has configured. Undefined if it has not. */
function configuredTargets(pkg: Package): string[] | undefined {
  const manifest = pkg.toml("pyproject.toml");
  const table = valueAt(manifest, "tool", "mypy");
  const ini = ["mypy.ini", ".mypy.ini", "setup.cfg"].map((name) => pkg.text(name))
    .find((text) => iniSection(text, "mypy") !== undefined);
  if (!table && !ini) return undefined;
  if (["files", "packages", "modules"].some((key) => valueAt(table, key) ?? iniValue(ini ?? "", "mypy", key))) {
    return [];
  }
  const own = stringsOf(valueAt(manifest, "project", "name")).map((name) => name.toLowerCase().replaceAll("-", "_"));
  return [[...own, "src"].find((folder) => pkg.has(folder)) ?? "."];
}
