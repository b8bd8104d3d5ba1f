// Each runner holds one change and refuses one, under the policy that `init` writes. Both are in one pull request:
// the tests pin the limit of `free`, and only call `bulk`.

import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { JVM } from "./differential/jvm.ts";
import { DJANGO_SITE, TOOLS } from "./sample_repo.ts";

interface Sample {
  readonly files: Record<string, string>;
  /** Where the two functions are, and how one is written. */
  readonly source: string;
  code(free: string, bulk: string): string;
  /** The file that gains the new test, and its text with these two conditions asserted. */
  readonly test: string;
  asserts(pinned: string, called: string): string;
  /** How a test calls a function. */
  readonly prefix?: string;
}

const ENV = { PATH: `${TOOLS}/bin:${Deno.env.get("PATH")}`, CI: "" };

function javascript(settings: Record<string, string>, it: string, header = "", isModule = false): Sample {
  const declare = (name, body) =>
    `${isModule ? `export const ${name}` : `exports.${name}`} = (n) => {\n  return ${body};\n};\n`;
  const load = isModule ? 'import * as shop from "../src/shop.js";' : 'const shop = require("../src/shop.js");';
  return {
    files: { ".gitignore": "node_modules\n", ...settings },
    source: "src/shop.js",
    code: (free, bulk) => declare("free", free) + declare("bulk", bulk),
    test: "test/shop.test.js",
    asserts: (a, b) =>
      `${header}${load}\n${it}("TITLE", () => {\n  if (!(${a} && ${b})) throw new Error("wrong");\n});\n`,
    prefix: "shop.",
  };
}

const npm = (test: string, type = "commonjs") => ({ "package.json": JSON.stringify({ type, scripts: { test } }) });

function unittest(files: Record<string, string>): Sample {
  return {
    files: { ".gitignore": ".venv\n", ...files },
    source: "shop.py",
    code: (free, bulk) => `def free(n):\n    return ${free}\n\ndef bulk(n):\n    return ${bulk}\n`,
    test: "tests/test_shop.py",
    asserts: (a, b) =>
      `import shop, unittest\nclass Shop(unittest.TestCase):\n    def test_TITLE(self):\n        assert ${a} and ${b}\n`,
    prefix: "shop.",
  };
}

function rust(files: Record<string, string>): Sample {
  return {
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      ...files,
    },
    source: "src/lib.rs",
    code: (free, bulk) =>
      `pub fn free(n: u32) -> bool {\n    ${free}\n}\npub fn bulk(n: u32) -> bool {\n    ${bulk}\n}\n`,
    test: "tests/shop.rs",
    asserts: (a, b) => `#[test]\nfn TITLE() {\n    assert!(${a} && ${b});\n}\n`,
    prefix: "shop::",
  };
}

function java(tool: "maven" | "gradle"): Sample {
  const { files } = Object.values(JVM[tool])[0];
  const method = (name, body) => `  static boolean ${name}(int n) {\n    return ${body};\n  }\n`;
  return {
    files: Object.fromEntries(
      Object.entries(files).filter(([path]) => !path.endsWith(".java")).map((
        [path, text],
      ) => [path, text.replace(/<configuration>.*<\/configuration>|sourceSets.*/s, "")]),
    ),
    source: "src/main/java/shop/Shop.java",
    code: (free, bulk) => `package shop; class Shop {${method("free", free)}${method("bulk", bulk)}}\n`,
    test: "src/test/java/shop/ShopTest.java",
    asserts: (a, b) =>
      `package shop;\nimport org.junit.jupiter.api.*;\nclass ShopTest {\n  @Test void TITLE() {\n    Assertions.assertTrue(${a} && ${b});\n  }\n}\n`,
    prefix: "Shop.",
  };
}

const SAMPLES: Record<string, Sample> = {
  node: javascript(npm("node --test"), "test", 'const { test } = require("node:test");\n'),
  jest: javascript(npm("jest"), "it"),
  mocha: javascript(npm("mocha"), "it"),
  vitest: javascript(npm("vitest run", "module"), "test", 'import { test } from "vitest";\n', true),
  deno: javascript({ "deno.json": '{"tasks": {"test": "deno test"}}' }, "Deno.test", "", true),
  pytest: {
    files: { ".gitignore": ".venv\n__pycache__\n", "pytest.ini": "[pytest]\n" },
    source: "shop.py",
    code: (free, bulk) => `def free(n):\n    return ${free}\n\ndef bulk(n):\n    return ${bulk}\n`,
    test: "test_shop.py",
    asserts: (a, b) => `import shop\n\ndef test_TITLE():\n    assert ${a} and ${b}\n`,
    prefix: "shop.",
  },
  rspec: {
    files: { ".rspec": "\n" },
    source: "lib/shop.rb",
    code: (free, bulk) => `def free(n)\n  ${free}\nend\ndef bulk(n)\n  ${bulk}\nend\n`,
    test: "spec/shop_spec.rb",
    asserts: (a, b) =>
      `require "shop"\nRSpec.describe "shop" do\n  it "TITLE" do\n    expect(${a} && ${b}).to be true\n  end\nend\n`,
  },
  go: {
    files: { "go.mod": "module example.test/shop\n\ngo 1.19\n" },
    source: "shop.go",
    code: (free, bulk) =>
      `package shop; func free(n int) bool {\n\treturn ${free}\n}\nfunc bulk(n int) bool {\n\treturn ${bulk}\n}\n`,
    test: "shop_test.go",
    asserts: (a, b) =>
      `package shop\n\nimport "testing"\n\nfunc Test_TITLE(t *testing.T) {\n\tif !(${a} && ${b}) {\n\t\tt.Fail()\n\t}\n}\n`,
  },
  unittest: unittest({}),
  django: unittest(DJANGO_SITE),
  cargo: rust({}),
  nextest: rust({ ".config/nextest.toml": "" }),
  maven: java("maven"),
  gradle: java("gradle"),
  ctest: {
    files: {
      ".gitignore": "build/\n",
      "CMakeLists.txt":
        `cmake_minimum_required(VERSION 3.21)\nproject(shop C)\nenable_testing()\nfile(GLOB tests tests/*.c)
foreach(test \${tests})\n  get_filename_component(name \${test} NAME_WE)\n  add_executable(\${name} \${test} shop.c)
  add_test(NAME \${name} COMMAND \${name})\nendforeach()\n`,
    },
    source: "shop.c",
    code: (free, bulk) => `int is_free(int n) {\n  return ${free};\n}\nint is_bulk(int n) {\n  return ${bulk};\n}\n`,
    test: "tests/shop_test.c",
    asserts: (a, b) => `int is_free(int);\nint is_bulk(int);\nint main(void) {\n  return !(${a} && ${b});\n}\n`,
    prefix: "is_",
  },
};

for (const [runner, { files, source, code, test, asserts, prefix = "" }] of Object.entries(SAMPLES)) {
  Deno.test(`${runner} holds a limit that a test pins, and refuses one that it only passes`, async () => {
    const old = asserts(`${prefix}free(999)`, `${prefix}bulk(999)`).replace("TITLE", "large");
    await using repo = await TempRepo.committed({ ...files, [source]: code("n >= 90", "n >= 90"), [test]: old });
    if ("package.json" in files) await Deno.symlink(`${TOOLS}/node_modules`, repo.path("node_modules"));
    if (source.endsWith(".py")) await Deno.symlink(`${TOOLS}/venv`, repo.path(".venv"));
    await repo.cli(["init", "--no-try", "--as", "ada"], { env: ENV });
    // On a slow machine, Gradle's runs come close to the usual budget.
    await repo.replace("assay.json", '"review": "evidence",', '"review": "evidence", "holdingSeconds": 1800,');
    await repo.commit();
    await repo.git("switch", "-qc", "work");
    await repo.write(source, code("n >= 50", "n >= 10"));
    const added = asserts(`${prefix}free(50)`, `${prefix}bulk(20)`).replace("TITLE", "limits").replace(
      "ShopTest",
      "LimitsTest",
    );
    await repo.write(test.replace(/shop(?=[^/]*$)/, "limits").replace("ShopTest", "LimitsTest"), added);

    const { stdout, stderr } = await repo.cli(["ci", "--base", "main", "--json"], { env: ENV });
    const { state, held, look, newTests } = JSON.parse(stdout);
    assert.deepEqual(
      { state, held: held.map(({ from }) => from), look: look.map(({ reason, path, from }) => [reason, path, from]) },
      { state: "waiting", held: [2], look: [["unheld", source, 5]] },
      `${stderr.slice(-2000)}\n${stdout}`,
    );
    assert.match(look[0].detail, /^`n >= 10` can become `n > 10` and no test fails/);
    // CTest does not say which source a test comes from.
    assert.deepEqual(newTests.map(({ withoutChange }) => withoutChange), runner === "ctest" ? [] : ["fails"]);
  });
}

Deno.test("a doctest holds a line, though it is in no test file", async () => {
  const shop = (limit: number) =>
    `def free(n):\n    """\n    >>> free(${limit})\n    True\n    """\n    return n >= ${limit}\n`;
  await using repo = await TempRepo.committed({
    ".gitignore": ".venv\n__pycache__\n",
    "pytest.ini": "[pytest]\naddopts = --doctest-modules\n",
    "shop.py": shop(90),
    "test_shop.py": "import shop\n\ndef test_large():\n    assert shop.free(999)\n",
    "test_other.py": "def test_other():\n    pass\n",
  });
  await Deno.symlink(`${TOOLS}/venv`, repo.path(".venv"));
  await repo.cli(["init", "--no-try", "--as", "ada"], { env: ENV });
  await repo.commit();
  await repo.git("switch", "-qc", "work");
  await repo.write("shop.py", shop(50));
  const { stdout } = await repo.cli(["ci", "--base", "main", "--json"], { env: ENV });
  assert.ok(JSON.parse(stdout).held.some(({ from, to }) => from <= 6 && 6 <= to), stdout);
});
