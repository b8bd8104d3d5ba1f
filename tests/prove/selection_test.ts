import { commandsFor, selectionOf, withPlaceholders } from "../../src/gate/checks/selection/selection.ts";
import type { Check } from "../../src/gate/policy/check.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";

const words = (line: string) => line.split(" ");
const checkOf = (line: string, cwd?: string): Check => ({ predicate: "tests-pass", run: words(line), cwd });

const PROJECT = snapshotOf({
  "web/test/a.js": "",
  "web/test/deep/b.js": "",
  "web/-x.js": "",
  "web/@args.py": "",
  "web/test/[id].js": "",
  "web/test/{report}.js": "",
  "go.mod": "",
  "a_test.go": "",
  "net/b_test.go": "",
  "net/http/c_test.go": "",
  "net/testdata/d_test.go": "",
  "tool/go.mod": "",
  "tool/e_test.go": "",
  "Cargo.toml": '[workspace]\n[package]\nname = "top"',
  "src/lib.rs": "",
  "core/Cargo.toml": '[package]\nname = "shop-core"',
  "core/src/cart.rs": "",
  "core/tests/it.rs": "",
  "src/test/java/shop/CartTest.java": "package shop;\nclass CartTest {}",
  "src/test/kotlin/MailTest.kt": "package shop.mail\nclass MailTest\nclass SpamTest",
});
const JVM = ["src/test/java/shop/CartTest.java", "src/test/kotlin/MailTest.kt"];

function commands(line: string, files: string[], cwd?: string) {
  return commandsFor(checkOf(line, cwd), files, PROJECT).map((command) => command.join(" "));
}

/** The project's files that a command takes in, or the kind of selection if it chooses none. */
function takenIn(line: string, command: string, cwd?: string) {
  const selection = selectionOf(checkOf(line, cwd), words(command), PROJECT);
  return selection?.kind === "chosen" ? [...PROJECT.files.keys()].filter(selection.takesIn) : selection?.kind;
}

Deno.test("each runner is given tests in the form that it takes", () => {
  assert.deepEqual(commands("mocha {tests} -o {report}", ["web/test/a.js"], "web"), ["mocha test/a.js -o {report}"]);
  assert.deepEqual(commands("run --spec={tests}", ["a", "b"]), ["run --spec=a --spec=b"]);
  assert.deepEqual(commands("go test {tests}", ["net/b_test.go", "net/x_test.go", "a_test.go"]), ["go test . ./net"]);
  assert.deepEqual(commands("cargo test {tests}", ["core/src/cart.rs", "core/tests/it.rs", "src/lib.rs"]), [
    "cargo test --package shop-core --package top",
  ]);
  assert.deepEqual(commands("./mvnw test -Dtest={tests}", JVM), [
    "./mvnw test -Dtest=shop.CartTest,shop.mail.MailTest,shop.mail.SpamTest",
  ]);
  assert.deepEqual(commands("gradlew.bat test --tests {tests}", JVM.slice(1)), [
    "gradlew.bat test --tests shop.mail.MailTest --tests shop.mail.SpamTest",
  ]);
});

Deno.test("with no place for tests, or none to put there, there is one command", () => {
  assert.deepEqual(commands("make test", ["web/test/a.js"]), ["make test"]);
  assert.deepEqual(commands("mvn test -Dtest={tests}", []), ["mvn test"]);
  assert.equal(takenIn("make test", "make test"), "whole");
  assert.equal(takenIn("mvn test -Dtest={tests}", "mvn test"), "default");
});

Deno.test("a file's name is never taken for a flag, a pattern or a placeholder", () => {
  assert.deepEqual(commands("pytest {tests}", ["web/-x.js", "web/@args.py"], "web"), ["pytest ./-x.js ./@args.py"]);
  const odd = ["web/test/[id].js"];
  assert.deepEqual(commands("jest {tests}", odd), ["jest web/test/\\[id\\].js"]);
  assert.deepEqual(commands("jest --runTestsByPath {tests}", odd), ["jest --runTestsByPath web/test/[id].js"]);
  assert.deepEqual(commands("node --test {tests}", odd), ["node --test web/test/[[]id].js"]);
  assert.deepEqual(commands("pytest {tests}", odd), ["pytest web/test"]);
  assert.deepEqual(commands("mocha {tests}", ["web/test/{report}.js"]), ["mocha web/test"]);
});

Deno.test("a folder takes in only what its runner would find there", () => {
  const deep = "web/test/deep/b.js";
  assert.ok(takenIn("pytest {tests}", "pytest test/", "web")?.includes(deep));
  assert.ok(takenIn("mocha --recursive {tests}", "mocha --recursive web/test")?.includes(deep));
  assert.deepEqual(takenIn("mocha {tests}", "mocha web/test"), [
    "web/test/[id].js",
    "web/test/a.js",
    "web/test/{report}.js",
  ]);
  assert.deepEqual(takenIn("go test {tests}", "go test ./net"), ["net/b_test.go"]);
  assert.deepEqual(takenIn("go test {tests}", "go test ./net/..."), ["net/b_test.go", "net/http/c_test.go"]);
  assert.equal(takenIn("go test {tests}", "go test ./...")?.includes("tool/e_test.go"), false);
  assert.deepEqual(takenIn("cargo test {tests}", "cargo test -p shop-core"), [
    "core/Cargo.toml",
    "core/src/cart.rs",
    "core/tests/it.rs",
  ]);
  assert.deepEqual(takenIn("gradle test --tests={tests}", "gradle test --tests shop.mail.MailTest"), []);
});

Deno.test("a command with anything but tests in their place is not the check's", () => {
  const others = {
    "pytest -q {tests}": [
      "pytest web",
      "pytest -q -k a web",
      "pytest -q web/test/a.js::x",
      "pytest -q gone",
      "pytest -q ..",
      "pytest -q ",
      "pytest -q /web",
      "true",
    ],
    "jest {tests}": ["jest web/test/[id].js"],
    "go test {tests}": ["go test -run=A ./net", "go test net", "go test ./a_test.go"],
    "cargo test {tests}": ["cargo test top", "cargo test -p gone", "cargo test -p top --lib", "cargo test -p"],
    "mvn -Dtest={tests}": [
      "mvn -Dtest=shop.CartTest#one",
      "mvn -Dtest=shop.CartTest,!shop.CartTest",
      "mvn -Dtest=shop.CartTest -Dtest=shop.mail.MailTest",
      "mvn -Dtest=",
    ],
    "make test": ["make test SKIP=1", "make"],
  };
  for (const [line, typed] of Object.entries(others)) {
    for (const command of typed) assert.equal(takenIn(line, command), undefined, command);
  }
  assert.equal(takenIn("pytest {tests}", "pytest -x.js", "web"), undefined);
});

Deno.test("the report's arguments are put back into a command that lacks only those", () => {
  const restored = (line: string, command: string) => withPlaceholders(checkOf(line), words(command)).join(" ");
  assert.equal(restored("pytest -q --junitxml={report} {tests}", "pytest -q a b"), "pytest -q --junitxml={report} a b");
  assert.equal(restored("pytest {tests} --junitxml {report}", "pytest a"), "pytest a --junitxml {report}");
  assert.equal(
    restored("t --xml {report} --lcov={coverage}", "t --xml {report}"),
    "t --xml {report} --lcov={coverage}",
  );
  const mocha = "mocha --exit --reporter json --reporter-option output={report} {tests}";
  for (const typed of ["mocha --exit a", "mocha --exit --reporter json a", mocha.replace("{tests}", "a")]) {
    assert.equal(restored(mocha, typed), mocha.replace("{tests}", "a"));
  }
  assert.equal(restored("pytest -q --junitxml={report} {tests}", "echo ok"), "echo ok");
  assert.equal(restored("make test OUT={report}", "make test more"), "make test more");
});

Deno.test("thousands of tests are split over commands that Windows can start", () => {
  const files = Array.from({ length: 5000 }, (_, n) => `src/test/java/shop/Number${n}Test.java`);
  const snapshot = snapshotOf(Object.fromEntries(files.map((path) => [path, "package shop;"])));
  for (const line of ["pytest {tests}", "mvn -Dtest={tests}", "gradle test --tests {tests}"]) {
    const all = commandsFor(checkOf(line), files, snapshot);
    assert.ok(all.every((command) => command.map((word) => `"${word}"`).join(" ").length < 7500));
    assert.equal(all.join().match(/Number\d+Test/g)?.length, files.length);
  }
});

Deno.test("the commands for some test files take in all of those files", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab-@+!$&*?[](){}|^ ,:='é"), minLength: 1, maxLength: 4 });
  const folders = fc.array(name, { maxLength: 2 }).map((names) => names.map((part) => `${part}/`).join(""));
  const runners = fc.constantFrom(
    ...[
      "pytest {tests}",
      "jest {tests}",
      "mocha {tests} -o {report}",
      "node --test {tests}",
      "deno test {tests}",
      "x --in={tests}",
      "go test {tests}",
      "cargo test -p {tests}",
    ]
      .map((line) => ({ line, file: name.map((part) => `${part}.x`) })),
    ...["mvn -Dtest={tests}", "gradle --tests={tests}"].map((line) => ({
      line,
      file: fc.nat(9).map((n) => `T${n}.java`),
    })),
  );
  const cases = runners.chain(({ line, file }) =>
    fc.tuple(fc.constant(line), fc.constantFrom(".", "app"), fc.array(fc.tuple(folders, file), { minLength: 1 }))
  );
  const property = fc.property(cases, ([line, cwd, parts]) => {
    const files = parts.map((part) => `app/${part.join("")}`);
    const snapshot = snapshotOf({
      ...Object.fromEntries(files.map((path) => [path, ""])),
      "app/Cargo.toml": 'package.name = "app"',
    });
    const check = checkOf(line, cwd);
    const selections = commandsFor(check, files, snapshot).map((command) => selectionOf(check, command, snapshot));
    return files.every((file) =>
      selections.some((selection) => selection?.kind === "chosen" && selection.takesIn(file))
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
