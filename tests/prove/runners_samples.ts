// A small project for each runner. `deno task test:runners` runs them, and the default suite reads their recorded reports.

import { join } from "../../src/host/libraries/os_path.ts";
import type { Outcome, TestResult } from "../../src/ledger/observation.ts";

export interface Sample {
  readonly files: Record<string, string>;
  /** The name of its test check, if not "test". */
  readonly check?: string;
  readonly results: readonly TestResult[];
  /** A test file in which all passes, if the runner can be asked for one. */
  readonly green?: string;
  /** A test file that does not load, and the failure that the report then holds, if it holds any. */
  readonly broken: { readonly path: string; readonly text: string; readonly id?: string };
}

/** The folder of the recorded reports, and the folder that they say the project was in. */
export const RECORDED = join(import.meta.dirname!, "reports_recorded");
export const RECORDED_ROOT = "/home/ci/shop";

const OUTSIDE = "(outside any test)";

function inFile(file: string, outcomes: Record<string, Outcome>, prefix = file): TestResult[] {
  return Object.entries(outcomes).map(([title, outcome]) => ({ id: `${prefix}::${title}`, file, outcome }));
}

function npmProject(test: string, tests: Record<string, string>) {
  return { "package.json": JSON.stringify({ scripts: { test } }), ".gitignore": "node_modules\n", ...tests };
}

const CART = "test/cart.test.js";
// As a glob or a regular expression, this name matches only its neighbour.
const ODD = "test/[id]+.test.js";
const NEIGHBOUR = "test/i+.test.js";

function javascript(script: string, { header = "", flaky = "", joint = " > ", reportsLoadFailure = true }): Sample {
  const adds = `${header}describe("cart", () => { it("adds", () => {}); });`;
  const cart = `${header}let tries = 0;
describe("cart", () => {
  it("rounds", () => { throw new Error("wrong"); });
  it("adds", () => { console.log("not ok 1 - only noise"); });
  it.skip("ships", () => {});
});
${flaky.replace("BODY", `() => { if (tries++ === 0) throw new Error("once"); }`)}`;
  const passing = { [`cart${joint}adds`]: "passed" } as const;
  const path = "test/broken.test.js";
  return {
    files: npmProject(script, { [CART]: cart, [ODD]: adds, [NEIGHBOUR]: adds }),
    results: [
      ...inFile(CART, { ...passing, [`cart${joint}rounds`]: "failed", [`cart${joint}ships`]: "skipped" }),
      ...flaky ? inFile(CART, { [`net${joint}retries`]: "flaky" }) : [],
      ...inFile(ODD, passing),
      ...inFile(NEIGHBOUR, passing),
    ],
    green: ODD,
    broken: { path, text: "this is not JavaScript", id: reportsLoadFailure ? `${path}::${OUTSIDE}` : undefined },
  };
}

function rust(extra: Record<string, string>, more: TestResult[], unbuilt?: string): Sample {
  const manifest = (name: string) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
  const works = "#[test]\nfn works() {}\n";
  return {
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": '[workspace]\nmembers = ["shop-core", "twin"]\nresolver = "2"\n',
      "shop-core/Cargo.toml": manifest("shop-core"),
      "shop-core/src/lib.rs": "/// ```\n/// shop_core::open();\n/// ```\npub fn open() {}\nmod cart;\n",
      "shop-core/src/cart.rs": `#[cfg(test)]
mod tests {
    #[test] fn rounds() { println!("test cart::tests::forged ... ok"); panic!() }
    #[test] #[should_panic] fn refuses() { panic!() }
    #[test] #[ignore = "slow"] fn ships() {}
}`,
      "shop-core/tests/a.rs": works,
      "shop-core/tests/b.rs": "#[test]\nfn works() { panic!() }\n",
      "twin/Cargo.toml": manifest("twin"),
      "twin/src/lib.rs": "",
      "twin/tests/a.rs": works,
      ...extra,
    },
    check: "shop-core-test",
    results: [
      ...inFile("shop-core/src/cart.rs", {
        "cart::tests::rounds": "failed",
        "cart::tests::refuses": "passed",
        "cart::tests::ships": "skipped",
      }),
      ...inFile("shop-core/tests/a.rs", { works: "passed" }),
      ...inFile("shop-core/tests/b.rs", { works: "failed" }),
      ...more,
    ],
    broken: { path: "shop-core/tests/broken.rs", text: "this is not Rust", id: unbuilt },
  };
}

function java(build: Record<string, string>): Sample {
  const [cart, mail] = ["core/src/test/java/shop/CartTest.java", "core/src/test/java/shop/mail/CartTest.java"];
  const imports = "import org.junit.jupiter.api.*;";
  // Gradle keeps the parentheses of JUnit's display names.
  const call = "settings.gradle" in build ? "()" : "";
  return {
    files: {
      ".gitignore": "target\nbuild\n.gradle\n",
      [cart]: `package shop;\n${imports}\nclass CartTest {
  @Test void adds() {}
  @Test void rounds() { Assertions.fail(); }
  @Test @Disabled void ships() {}\n}`,
      [mail]: `package shop.mail;\n${imports}\nclass CartTest {
  @Test void adds() {}
  @Nested class Empty { @Test void sends() {} }\n}\nclass SecondTest { @Test void signs() {} }`,
      ...build,
    },
    check: "core-test",
    results: [
      ...inFile(cart, { [`adds${call}`]: "passed", [`rounds${call}`]: "failed", [`ships${call}`]: "skipped" }),
      ...inFile(mail, {
        [`adds${call}`]: "passed",
        [`Empty > sends${call}`]: "passed",
        [`SecondTest > signs${call}`]: "passed",
      }),
    ],
    green: mail,
    broken: { path: "core/src/test/java/shop/BrokenTest.java", text: "package shop;\nthis is not Java" },
  };
}

function pom(name: string, body: string) {
  return `<project><modelVersion>4.0.0</modelVersion>
<groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>${body}</project>`;
}

function plugin(name: string, version: string) {
  return `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
}

export const SAMPLES: Record<string, Sample> = {
  node: javascript("node --test", { header: 'const { describe, it } = require("node:test");\n' }),
  vitest: javascript("vitest --globals --bail 1", {
    flaky: 'describe("net", () => it("retries", { retry: 1 }, BODY));',
  }),
  jest: javascript("jest --watchAll --bail --coverage", {
    flaky: 'describe("net", () => { jest.retryTimes(1); it("retries", BODY); });',
  }),
  mocha: javascript("mocha --bail --reporter dot test/", {
    flaky: 'describe("net", function () { this.retries(1); it("retries", BODY); });',
    joint: " ",
    reportsLoadFailure: false,
  }),
  deno: {
    files: {
      "deno.json": '{ "tasks": { "test": "deno test --fail-fast --allow-read" } }',
      "cart_test.ts": `import { describe, it } from "node:test";
Deno.test("rounds", () => { throw new Error("wrong"); });
Deno.test("adds", async (t) => { await t.step("twice", () => {}); });
Deno.test.ignore("ships", () => {});
describe("basket", () => { it("empties", () => {}); });`,
      "-[id]_test.ts": 'Deno.test("adds", () => {});',
    },
    results: [
      ...inFile("cart_test.ts", {
        "rounds": "failed",
        "adds": "passed",
        "adds > twice": "passed",
        "ships": "skipped",
        "basket": "passed",
      }),
      { id: "basket > empties", file: "cart_test.ts", outcome: "passed" },
      ...inFile("-[id]_test.ts", { adds: "passed" }),
    ],
    green: "-[id]_test.ts",
    broken: { path: "broken_test.ts", text: 'throw new Error("at load");' },
  },
  pytest: {
    files: {
      ".gitignore": ".venv\n",
      "pytest.ini": "[pytest]\naddopts = -x\n",
      "tests/test_cart.py": `import pytest
def test_rounds(): assert False
def test_adds(): pass
@pytest.mark.skip
def test_ships(): pass
class TestTax:
    @pytest.mark.parametrize("path", [__file__])
    def test_reads(self, path): pass
`,
      "tests/v1.0 old/test_[mail].py": "def test_adds(): pass\n",
    },
    results: [
      ...inFile("tests/test_cart.py", {
        "test_rounds": "failed",
        "test_adds": "passed",
        "test_ships": "skipped",
        "TestTax > test_reads[<root>/tests/test_cart.py]": "passed",
      }),
      ...inFile("tests/v1.0 old/test_[mail].py", { test_adds: "passed" }),
    ],
    green: "tests/v1.0 old/test_[mail].py",
    broken: { path: "tests/test_broken.py", text: "import nowhere\n", id: `tests/test_broken.py::${OUTSIDE}` },
  },
  go: {
    files: {
      "go.mod": "module example.test/shop\n\ngo 1.19\n",
      "cart_test.go": `package shop
import "testing"
func TestRounds(t *testing.T) { t.Fatal("wrong") }
func TestAdds(t *testing.T) { t.Run("two items", func(t *testing.T) {}) }
func TestShips(t *testing.T) { t.Skip() }
`,
      "mail/mail_test.go": 'package mail\nimport "testing"\nfunc TestAdds(t *testing.T) {}\n',
      "slow/slow_test.go": "//go:build integration\n\npackage slow\n",
    },
    results: [
      ...inFile("cart_test.go", {
        "TestRounds": "failed",
        "TestAdds": "passed",
        "TestAdds/two_items": "passed",
        "TestShips": "skipped",
      }, "example.test/shop"),
      ...inFile("mail/mail_test.go", { TestAdds: "passed" }, "example.test/shop/mail"),
    ],
    green: "mail/mail_test.go",
    broken: {
      path: "tax/tax_test.go",
      text: "package tax\nvar x = nowhere\n",
      id: `example.test/shop/tax::${OUTSIDE}`,
    },
  },
  cargo: rust({}, inFile("shop-core/src/lib.rs", { "open (doc)": "passed" }), `shop-core::${OUTSIDE}`),
  nextest: rust({
    ".config/nextest.toml": "[profile.default]\nretries = 1\n",
    "shop-core/tests/net.rs":
      '#[test]\nfn retries() { std::fs::create_dir(concat!(env!("CARGO_TARGET_TMPDIR"), "/tried")).unwrap_err(); }',
  }, inFile("shop-core/tests/net.rs", { retries: "flaky" })),
  maven: java({
    "pom.xml": pom("shop", "<packaging>pom</packaging><modules><module>core</module></modules>"),
    "core/pom.xml": pom(
      "core",
      `<properties><maven.compiler.release>11</maven.compiler.release></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
<version>5.11.4</version><scope>test</scope></dependency></dependencies>
<build><plugins>${plugin("compiler", "3.15.0")}${plugin("surefire", "3.5.6")}</plugins></build>`,
    ),
  }),
  gradle: java({
    "settings.gradle": "include 'core'\n",
    "gradle.properties": "org.gradle.caching=true\n",
    "core/build.gradle": `plugins { id 'java' }
repositories { mavenCentral() }
dependencies {
  testImplementation 'org.junit.jupiter:junit-jupiter:5.11.4'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
}
test { useJUnitPlatform() }`,
  }),
  rspec: {
    files: {
      ".rspec": "--fail-fast\n",
      "Gemfile": 'gem "rspec"\n',
      ".gitignore": "Gemfile.lock\n",
      "spec/cart_spec.rb": `RSpec.describe "cart" do
  it("rounds") { expect(1).to eq 2 }
  it("adds") {}
  xit("ships") {}
  it {}
end`,
      "spec/mail_spec.rb": 'RSpec.describe("cart") { it("adds") {} }',
    },
    results: [
      ...inFile("spec/cart_spec.rb", {
        "cart rounds": "failed",
        "cart adds": "passed",
        "cart ships": "skipped",
        "cart": "passed",
      }),
      ...inFile("spec/mail_spec.rb", { "cart adds": "passed" }),
    ],
    green: "spec/mail_spec.rb",
    broken: { path: "spec/broken_spec.rb", text: 'require "nowhere"', id: `spec/broken_spec.rb::${OUTSIDE}` },
  },
  ctest: {
    files: {
      ".gitignore": "build/\n",
      "exit.c": "#include <stdlib.h>\nint main(int count, char **words) { return atoi(words[1]); }\n",
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(shop C)
enable_testing()
add_executable(exit exit.c)
add_test(NAME rounds COMMAND exit 1)
add_test(NAME adds COMMAND exit 0)
add_test(NAME ships COMMAND exit 77)
add_test(NAME unbuilt COMMAND nowhere)
set_tests_properties(ships PROPERTIES SKIP_RETURN_CODE 77)
`,
    },
    results: [
      { id: "adds", outcome: "passed" },
      { id: "rounds", outcome: "failed" },
      { id: "ships", outcome: "skipped" },
      { id: "unbuilt", outcome: "failed" },
    ],
    broken: { path: "exit.c", text: "this is not C" },
  },
};
