// What the checks of a Python project share, whichever tool they start.

import type { Package, Proposal } from "./package.ts";
import type { Call } from "./project_calls.ts";
import { generatingSteps, type UsualCall } from "./usual_call.ts";

/** A virtual environment has `python` on every system. Outside one, many systems have only `python3`. */
export function interpreter(pkg: Package): string {
  return pkg.hasInstalled(".venv") || pkg.hasInstalled("venv") || pkg.local.os === "windows" ? "python" : "python3";
}

/** The variables and the preparation of a test check. `roots` are further folders that its tests import from. */
export function pythonSetup(
  pkg: Package,
  calls: readonly Call[],
  { env }: UsualCall,
  roots: readonly string[] = [],
): Pick<Proposal, "env" | "prepare"> {
  // An editable install points at one checkout, and a scratch copy must test its own code.
  const path = new Set([...roots, ...env.PYTHONPATH?.split(":") ?? [], ...hasSourceFolder(pkg) ? ["src"] : []]);
  const prepare = generatingSteps(pkg, calls, ".py")
    .map(([program = "", ...args]) => [/^python[\d.]*$/.test(program) ? interpreter(pkg) : program, ...args]);
  return {
    env: { ...env, ...path.size > 0 && { PYTHONPATH: [...path].join(pkg.local.os === "windows" ? ";" : ":") } },
    ...prepare.length > 0 && { prepare },
  };
}

/** Whether the code is in `src` and can be imported from there, with nothing to compile. */
function hasSourceFolder(pkg: Package): boolean {
  const files = pkg.at("src").files();
  return files.some((path) => path.endsWith(".py")) && !pkg.has("src/__init__.py") &&
    !files.some((path) => /\.(pyx|c|cpp|rs)$/.test(path));
}
