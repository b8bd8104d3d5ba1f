import { delimiter, join } from "../../../host/libraries/os_path.ts";
import { LOG, type Recorder } from "./recorder.ts";

/** A module that was compiled before is read from here, and its source is never opened. */
const COMPILED = /__pycache__[\\/]([^\\/]+?)\.[a-z]+-?\d[^\\/]*\.pyc$/;

/** Audit hooks, in every Python process. They came with Python 3.8. */
export const python: Recorder = {
  instrument: ({ env, folder }) => ({
    env: { PYTHONPATH: [folder, env.PYTHONPATH].filter(Boolean).join(delimiter) },
    files: { "sitecustomize.py": hook(join(folder, LOG)) },
  }),
  read: (log) => log.split("\0").map((path) => path.replace(COMPILED, "$1.py")),
};

/** Tests replace the functions of `os` and close descriptors, so the hook keeps its own and opens the log each time. */
function hook(log: string): string {
  return `import os, sys


def watch(log, open=os.open, write=os.write, close=os.close, getcwd=os.getcwd, join=os.path.join):
    events = {"open": 0, "import": 1, "sqlite3.connect": 0, "ctypes.dlopen": 0, "subprocess.Popen": 0}
    append = os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_BINARY", 0)
    seen = {log}

    def hook(event, args):
        if event not in events or (event == "open" and args[2] & os.O_WRONLY):
            return
        try:
            path = join(getcwd(), os.fsdecode(args[events[event]]))
            if path not in seen:
                seen.add(path)
                descriptor = open(log, append)
                write(descriptor, os.fsencode(path) + b"\\0")
                close(descriptor)
        except Exception:  # A descriptor in place of a path, say. An error here would fail the test's own call.
            pass

    sys.addaudithook(hook)


if hasattr(sys, "addaudithook"):
    watch(${JSON.stringify(log)})

# This file hides the environment's own, if there is one.
sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)]
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
`;
}
