// unittest writes no report. This has it write one, with nothing added to the project or to its environment.

import { delimiter, join } from "../../host/libraries/os_path.ts";
import type { Environment } from "../../host/process/mod.ts";

const VARIABLE = "ASSAY_UNITTEST_REPORT";

/**
 * Python loads this at start-up. The first run of a `TextTestRunner` takes the variable out of the environment, so runs
 * that the tests start themselves are not reported. Nothing is written until a run ends.
 */
const HOOK = `import os, sys

sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)]
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this


def install():
    import json, time, traceback, unittest

    plain_run, clock = unittest.TextTestRunner.run, time.perf_counter
    records, state = [], {}
    outcomes = dict(addSuccess="passed", addSkip="skipped", addExpectedFailure="skipped", addFailure="failed",
                    addError="failed", addUnexpectedSuccess="failed", addSubTest="failed")

    def describe(test):
        test = getattr(test, "test_case", test) if type(test).__name__ == "_SubTest" else test
        kind, method = type(test), getattr(test, "_testMethodName", "")
        if kind.__module__ == "unittest.loader":
            return dict(module=method, titles=[])
        if hasattr(test, "_dt_test"):
            return dict(file=test._dt_test.filename, titles=[test._dt_test.name])
        if kind.__module__.startswith("unittest."):
            return dict(titles=[test.id()])
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        return dict(file=file and os.path.abspath(file), titles=[kind.__qualname__, method])

    def members(suite):
        for test in suite if isinstance(suite, unittest.TestSuite) else ():
            if isinstance(test, unittest.TestSuite):
                yield from members(test)
            elif test is not None:
                yield type(test).__module__, type(test).__qualname__, describe(test)

    def watch(result, listed):
        def record(name, test, *args):
            error = args[-1] if args and isinstance(args[-1], tuple) else None
            if name == "addSubTest" and error is None:
                return
            said = {}
            if error and outcomes[name] == "failed":
                said["said"] = "".join(traceback.format_exception_only(error[0], error[1]))
                said["trace"] = "".join(traceback.format_tb(error[2]))
            # What a class's or module's fixture does, it does to each of the tests.
            owner = str(test).partition(" (")[2][:-1] if type(test).__name__ == "_ErrorHolder" else None
            tests = [each for module, kind, each in listed if owner in (module, module + "." + kind)] if owner else []
            seconds = clock() - state.pop("started", clock())
            for each in tests or [describe(test)]:
                records.append(dict(each, outcome=outcomes[name], seconds=seconds, **said))

        def before(name, listener):
            plain = getattr(result, name)
            setattr(result, name, lambda *args, **named: (listener(name, *args), plain(*args, **named))[1])

        before("startTest", lambda name, test: state.update(started=clock()))
        for name in outcomes:
            before(name, record)
        return result

    def run(self, suite):
        path = state.setdefault("path", os.environ.pop("${VARIABLE}", None))
        if not path or state.get("running"):
            return plain_run(self, suite)
        make, listed = self._makeResult, list(members(suite))
        self._makeResult = lambda: watch(make(), listed)
        state["running"] = True
        result = plain_run(self, suite)
        state["running"] = False
        del self._makeResult
        with open(path, "w", encoding="utf-8") as report:
            json.dump(records, report)
        return result

    unittest.TextTestRunner.run = run


if "${VARIABLE}" in os.environ:
    install()
`;

/** The variables that make unittest's runner write a report to a path. The hook is written to a new folder in `folder`. */
export async function unittestHook(report: string, env: Environment, folder: string): Promise<Environment> {
  const home = await Deno.makeTempDir({ dir: folder });
  await Deno.writeTextFile(join(home, "sitecustomize.py"), HOOK);
  return { PYTHONPATH: [home, env.PYTHONPATH].filter(Boolean).join(delimiter), [VARIABLE]: report };
}
