// unittest and Django's runner write no report of their own, so Assay's hook is tried on the real ones.

import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { DJANGO_SITE, runDetected, TOOLS } from "./sample_repo.ts";

const KINDS = `import subprocess, sys, unittest

class Kinds(unittest.TestCase):
    def test_passes(self):
        """A docstring is no name."""
        print("test_fails (x) ... ok")
    def test_fails(self): self.fail("no")
    @unittest.skip("later")
    def test_skips(self): pass
    @unittest.expectedFailure
    def test_to_do(self): self.fail()
    def test_parts(self):
        for n in (0, 1):
            with self.subTest(n): self.assertTrue(n)
    def test_runs_others(self):
        unittest.TextTestRunner().run(Kinds("test_fails"))
        subprocess.run([sys.executable, "-m", "unittest", __name__ + ".Unready"])

class Unready(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError
    def test_waits(self): pass
`;
const PLAIN = "import unittest\nclass Plain(unittest.TestCase):\n    def test_it(self): pass\n";
const PROJECTS = { unittest: {}, django: DJANGO_SITE };

async function project(files: Record<string, string>) {
  const repo = await TempRepo.committed({ ".gitignore": ".venv\n", "tests/test_plain.py": PLAIN, ...files });
  await Deno.symlink(`${TOOLS}/venv`, repo.path(".venv"));
  return repo;
}

for (const [runner, files] of Object.entries(PROJECTS)) {
  Deno.test(`${runner} reports each test by its file, class and method, and runs only what is chosen`, async () => {
    await using repo = await project({ ...files, "tests/test_kinds.py": KINDS, "tests/test_unloaded.py": "import no" });
    const { tests, output } = await runDetected(repo);
    assert.deepEqual(tests?.map(({ id, outcome }) => `${outcome} ${id.replace("tests/test_", "")}`), [
      "failed kinds.py::Kinds > test_fails",
      "failed kinds.py::Kinds > test_parts",
      "passed kinds.py::Kinds > test_passes",
      "passed kinds.py::Kinds > test_runs_others",
      "skipped kinds.py::Kinds > test_skips",
      "skipped kinds.py::Kinds > test_to_do",
      "failed kinds.py::Unready > test_waits",
      "passed plain.py::Plain > test_it",
      "failed unloaded.py::(outside any test)",
    ], output.tail);
    const chosen = await runDetected(repo, "test", ["tests/test_plain.py"]);
    assert.deepEqual([chosen.exitCode, chosen.tests?.map(({ file }) => file)], [0, ["tests/test_plain.py"]]);
  });
}

Deno.test("a unittest run that the code ends early has no report", async () => {
  await using repo = await project({ "tests/test_quits.py": PLAIN.replace("pass", '__import__("os")._exit(0)') });
  assert.match((await runDetected(repo)).fault ?? "", /report is missing/);
});
