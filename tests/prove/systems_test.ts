// What differs between systems. The rules for Windows are tested everywhere, and those that need cmd.exe only there.

import { commandsFor } from "../../src/gate/checks/selection/selection.ts";
import { delimiter, dirname, join } from "../../src/host/libraries/os_path.ts";
import { launchOf } from "../../src/host/process/launch.ts";
import { captureProcess } from "../../src/host/process/mod.ts";
import { findProgram, IS_WINDOWS } from "../../src/host/process/program.ts";
import { narrowedTo } from "../../src/prove/holding/runner_flags.ts";
import { checkEnvironment } from "../../src/prove/io/environment.ts";
import { notInstalled } from "../../src/prove/io/not_installed.ts";
import { masked } from "../../src/prove/io/output_record.ts";
import { runCheck } from "../../src/prove/io/run_check.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";
import { script } from "./run_support.ts";

const ON_WINDOWS = { ignore: !IS_WINDOWS };

/** A temporary folder with these programs. */
async function folderWith(files: Record<string, string>) {
  const root = await Deno.realPath(await Deno.makeTempDir({ prefix: "assay test (1) " }));
  for (const [path, text] of Object.entries(files)) {
    await Deno.mkdir(dirname(join(root, path)), { recursive: true });
    await Deno.writeTextFile(join(root, path), text.replaceAll("\n", "\r\n"), { mode: 0o755 });
  }
  const run = (argv: string[], more = {}) =>
    captureProcess({ argv, cwd: root, env: Deno.env.toObject(), timeoutMs: 120_000, maxBytes: 1e6, ...more });
  return { root, run, [Symbol.asyncDispose]: () => Deno.remove(root, { recursive: true }) };
}

Deno.test("a batch file's arguments are quoted, with no caret that it would have to undo", async () => {
  const { program, args } = await launchOf("C:\\a b\\mvn.cmd", ["-f", "x&y", "d\\", "%PATH%"], false, true);
  assert.deepEqual(
    [program, args.at(-1)],
    ["cmd.exe", String.raw`""C:\a b\mvn.cmd" "-f" "x&y" "d\\" "%%cd:~,%PATH%%cd:~,%""`],
  );
  assert.deepEqual(await launchOf("C:\\go.exe", ["x&y\n"], false, true), { program: "C:\\go.exe", args: ["x&y\n"] });
});

Deno.test("what cmd.exe cannot carry is refused, and not cut short", async () => {
  await assert.rejects(launchOf("a.bat", ["one\ntwo"], false, true), /cmd\.exe takes no argument with a line break/);
  await assert.rejects(launchOf("a.bat", ["%".repeat(1100)], false, true), /no more than 8,191 characters/);
});

Deno.test("each command for many tests fits cmd.exe once it is escaped, and together they name every test", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab %&()^!"), minLength: 1, maxLength: 60, size: "max" });
  const report = `--outputFile=C:\\${"t".repeat(200)}\\report.json`;
  await fc.assert(
    fc.asyncProperty(fc.array(name, { minLength: 150, maxLength: 300 }), async (names) => {
      const files = names.map((name, at) => `t/${name}${at}.js`);
      const check = { predicate: "tests-pass", run: ["runner", "{tests}"] } as const;
      const commands = commandsFor(check, files, snapshotOf(Object.fromEntries(files.map((path) => [path, ""]))));
      assert.deepEqual(commands.flatMap((command) => command.slice(1)), files.toSorted());
      for (const [, ...args] of commands) {
        const { args: words } = await launchOf(`C:\\${"p".repeat(250)}.cmd`, [report, ...args], false, true);
        assert.ok(words.join(" ").length < 8191);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("a filter of titles that would overflow a command line is left out", () => {
  const check = { name: "unit", predicate: "tests-pass", run: ["go", "test", "{tests}"] } as const;
  assert.deepEqual(narrowedTo(check, ["TestA", "TestB"]).run, ["go", "test", "-run=^(TestA|TestB)$", "{tests}"]);
  assert.deepEqual(narrowedTo(check, Array.from({ length: 4000 }, (_, n) => `TestNumber${n}`)).run, check.run);
});

Deno.test("on Windows, python3 is the virtual environment's python, and not the Store's", async () => {
  await using folder = await folderWith({
    ".venv/Scripts/python.exe": "",
    ".venv/Scripts/pytest.exe": "",
    "WindowsApps/python3.exe": "",
    "mvnw": "",
    "mvnw.cmd": "",
  });
  const at = (path: string) => join(folder.root, path);
  const find = (name: string) =>
    findProgram(name, folder.root, { Path: [at(".venv/Scripts"), at("WindowsApps")].join(delimiter) }, true);
  assert.equal(find("python3"), at(".venv/Scripts/python.exe"));
  assert.equal(find(".venv/bin/python3"), at(".venv/Scripts/python.exe"));
  assert.equal(find(".venv/bin/pytest"), at(".venv/Scripts/pytest.exe"));
  assert.equal(find("./mvnw"), at("mvnw.cmd"));
  assert.throws(() => find("python3.9"), /not installed/);
});

Deno.test("elsewhere, python is python3 if there is no other", { ignore: IS_WINDOWS }, async () => {
  await using folder = await folderWith({ "a/python3": "", "b/python": "" });
  assert.equal(findProgram("python", folder.root, { PATH: "a" }), join(folder.root, "a/python3"));
  assert.equal(findProgram("python", folder.root, { PATH: "a:b" }), join(folder.root, "b/python"));
});

Deno.test("a PYTHONPATH that was written on one system serves on another", async () => {
  await using folder = await folderWith({});
  const pathOf = (PYTHONPATH: string) => checkEnvironment(folder.root, {}, { PYTHONPATH }).PYTHONPATH;
  for (const written of ["src:lib", "src;lib"]) assert.equal(pathOf(written), `src${delimiter}lib`);
  assert.equal(pathOf("C:\\libs;D:/more"), `C:\\libs${delimiter}D:/more`);
});

Deno.test("what Windows says of a missing runner is no failure of the tests", () => {
  const noMocha = "\r\n> shop@1.0.0 test\r\n> mocha\r\n\r\n'mocha' is not recognized as an internal or external " +
    "command,\r\noperable program or batch file.\r\n";
  const noPython = "Python was not found; run without arguments to install from the Microsoft Store, or disable it\r\n";
  assert.match(notInstalled(["npm", "test"], 1, noMocha)!.message, /mocha is not installed/);
  assert.match(notInstalled(["python3", "-m", "pytest"], 9009, noPython)!.message, /Python is not installed/);
  assert.equal(notInstalled(["npm", "test"], 1, `1 failing\r\n${noMocha}`), undefined);
});

Deno.test("stored output has no path of the machine, however a tool on Windows spells it", async () => {
  const output = String.raw`C:\Users\ada\shop\a.js C:/Users/ada/shop/b.js "C:\\Users\\ada\\shop"`;
  assert.equal(await masked(output, { secrets: [], folders: { "C:\\Users\\ada\\shop": "." } }), '.\\a.js ./b.js "."');
});

Deno.test("a run counts although its temporary folder cannot be removed", async () => {
  await using folder = await folderWith({});
  const run = script("Deno.writeTextFileSync(Deno.args[0], 'ok 1 - adds\\n1..1\\n')", "{report}");
  const check = { predicate: "tests-pass", run, report: "tap" } as const;
  // No file on Linux resists root, so the refusal is put in.
  const [{ remove }, left] = [Deno, new Set<string>()];
  Deno.remove = (path) => (left.add(String(path)), Promise.reject(new Deno.errors.Busy("in use")));
  const seen = await runCheck({ root: folder.root, check, commands: [run], snapshot: snapshotOf({}) })
    .finally(() => Deno.remove = remove);
  assert.deepEqual([seen.exitCode, seen.tests?.map(({ outcome }) => outcome), left.size], [0, ["passed"], 1]);
  for (const path of left) await remove(path, { recursive: true });
});

Deno.test("a batch file that reads its own arguments, as mvn.cmd does, gets them as they are", ON_WINDOWS, async () => {
  await using folder = await folderWith({ "mvn.cmd": '@echo off\nif "%~1" == "-f" (\n  echo file is %~2\n)\n' });
  const { exitCode, stdout } = await folder.run(["./mvn", "-f", "C:\\a b\\pom.xml"]);
  assert.deepEqual([exitCode, stdout.trim()], [0, "file is C:\\a b\\pom.xml"]);
});

Deno.test("a shim that hands its arguments on, as npm's do, changes none", ON_WINDOWS, async () => {
  await using folder = await folderWith({
    "jest.cmd": `@"${Deno.execPath()}" run -q --no-config show.js %*\n`,
    "show.js": "console.log(JSON.stringify(Deno.args))",
  });
  const args = ["a b", "x&y", "(a|b)", "^c", "<d>", "e\\", "", "!OS!", 'say "hi"', "%OS%"];
  assert.deepEqual(JSON.parse((await folder.run(["./jest", ...args])).stdout), args);
});

Deno.test("a program's two outputs can be joined, and one that is out of time is ended", async () => {
  await using folder = await folderWith({});
  const joined = await folder.run(script("console.error('a'); console.log(...Deno.args)", "b&c"), {
    joinStreams: true,
  });
  assert.equal(joined.stdout, "a\nb&c\n");
  assert.ok((await folder.run(script("setTimeout(() => {}, 600_000)"), { timeoutMs: 100 })).timedOut);
});

Deno.test("a runner is known by any form of its program's name, and its flags follow it", () => {
  const run = ["dotenv", "-e", "test.env", "C:\\Go\\bin\\go.exe", "test", "{tests}"];
  const narrowed = narrowedTo({ name: "unit", predicate: "tests-pass", run }, ["TestA"]);
  assert.deepEqual(narrowed.run, run.toSpliced(-1, 0, "-run=^(TestA)$"));
});
