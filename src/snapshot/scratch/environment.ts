// The variables that keep a run in a scratch copy away from the user's tree.

import { entryAt } from "../../host/disk/mod.ts";
import { delimiter, isAbsolute, join } from "../../host/libraries/os_path.ts";
import { nameOf } from "../../host/mod.ts";
import type { Snapshot } from "../snapshot.ts";
import { inCopy, type Mirror } from "./files.ts";

/** The variables to set for a copy of this snapshot. */
export async function scratchEnvironment(mirror: Mirror, snapshot: Snapshot): Promise<Record<string, string>> {
  const inherited = Deno.env.toObject();
  const env = movedVariables(mirror, inherited);
  const paths = [...snapshot.files.keys()];
  if (paths.some((path) => path.endsWith(".py"))) {
    const hook = await Deno.makeTempDir({ dir: mirror.spare });
    await Deno.writeTextFile(join(hook, "sitecustomize.py"), pythonHook(mirror));
    env.PYTHONPATH = [hook, env.PYTHONPATH ?? inherited.PYTHONPATH].filter(Boolean).join(delimiter);
    // `uv run` would install the copy into the environment, which may be the user's.
    env.UV_NO_SYNC = "1";
  }
  if (paths.some((path) => nameOf(path) === "Cargo.toml")) {
    // In a folder that both share, cargo would later take what it built from the copy for the user's own code.
    env.CARGO_TARGET_DIR = env.CARGO_BUILD_BUILD_DIR = "target";
  }
  return env;
}

/** The variables, such as PATH and VIRTUAL_ENV, that name something in the checkout which the copy has too. */
function movedVariables(mirror: Mirror, inherited: Record<string, string>): Record<string, string> {
  const move = (path: string): string => {
    const moved = isAbsolute(path) ? inCopy(mirror, path) : undefined;
    return moved !== undefined && entryAt(moved) ? moved : path;
  };
  const entries = Object.entries(inherited)
    .map(([name, value]) => [name, value.split(delimiter).map(move).join(delimiter)] as const);
  return Object.fromEntries(entries.filter(([name, value]) => value !== inherited[name]));
}

/** Python loads this at start-up, after editable installs have added their paths and finders, in any environment. */
function pythonHook({ from, to }: Mirror): string {
  return `import os, sys

CHECKOUT, COPY = ${JSON.stringify(from)}, ${JSON.stringify(to)}


def within(folder, path):
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


STAYING = [COPY] + [p for p in map(os.path.realpath, (sys.prefix, sys.base_prefix)) if within(CHECKOUT, p)]


def moved(value):
    if type(value) in (list, set):
        return type(value)(map(moved, value))
    if isinstance(value, str) and os.path.isabs(value):
        real = os.path.realpath(value)
        if within(CHECKOUT, real) and not any(within(folder, real) for folder in STAYING):
            return COPY + real[len(CHECKOUT):]
    return value


sys.path[:] = moved([path for path in sys.path if path != os.path.dirname(__file__)])
for finder in sys.meta_path:
    module = sys.modules.get(getattr(finder, "__module__", None))
    if module and "editable" in module.__name__:
        for name, table in [*vars(module).items(), *vars(finder).items()]:
            if type(table) is dict and not name.startswith("__"):
                table.update({key: moved(value) for key, value in table.items()})

# This file hides the environment's own, if there is one.
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
`;
}
