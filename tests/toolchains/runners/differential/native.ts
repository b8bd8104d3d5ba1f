import type { Project, Projects } from "./project.ts";

const goTest = (name: string, body: string, header = "") =>
  `${header}package ${name}\n\nimport (\n\t"testing"\n\n\tit "example.test/shop/${
    name === "cart_test" ? "cart" : "tax"
  }"\n)\n\nfunc TestRate(t *testing.T) { ${body} }\n`;
const GO_CHECKS = "if it.Rate() != 42 { t.Fail() }";
const GO_FAILS = "t.Fatal(it.Rate())";

function go(files: Project["files"], more: Partial<Project> = {}): Project {
  return {
    command: "go test ./...",
    files: {
      "go.mod": "module example.test/shop\n\ngo 1.19\n",
      "cart/cart.go": "package cart\n\nfunc Rate() int { return 42 }\n",
      "cart/cart_test.go": goTest("cart_test", GO_CHECKS),
      "tax/tax.go": "package tax\n\nfunc Rate() int { return 42 }\n",
      "tax/tax_test.go": goTest("tax_test", "it.Rate()"),
      ...files,
    },
    watched: ["tax/tax.go"],
    ...more,
  };
}

const manifest = (name: string, rest = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}\n`;
const rustTest = (body: string) => `#[test]\nfn rate() { ${body} }\n`;
const RS_CHECKS = rustTest("assert_eq!(shop::TAX, 42);");
const RS_FAILS = rustTest("assert_eq!(shop::TAX, 0);");
const RS_LIB = "pub const TAX: u8 = 42;\n";

function crate(command: string, settings: string, files: Project["files"], watched = ["src/lib.rs"]): Project {
  return {
    command,
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": manifest("shop", settings),
      "src/lib.rs": RS_LIB,
      "tests/loads.rs": rustTest("assert!(shop::TAX > 0);"),
      ...files,
    },
    watched,
  };
}

function cmake(command: string, lines: string, files: Project["files"], watched: string[]): Project {
  return {
    command,
    files: {
      ".gitignore": "build/\n",
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)\nproject(shop C)\nenable_testing()
add_executable(rate rate.c)\nadd_test(NAME rate COMMAND rate)\n${lines}\n`,
      "rate.c": '#include "tax.h"\nint main(void) { return TAX != 42; }\n',
      ...files,
    },
    watched,
  };
}

export const NATIVE: Projects = {
  go: {
    "an example, and packages that build constraints leave out": go({
      "docs/example_test.go": `package docs\n\nimport (\n\t"fmt"\n\n\t"example.test/shop/tax"\n)
\nfunc Example() {\n\tfmt.Println(tax.Rate() == 42)\n\t// Output: true\n}\n`,
      "live/live_test.go": goTest("live", GO_FAILS, "//go:build live && !short\n\n"),
      "plan9/rate_plan9_test.go": goTest("plan9", GO_FAILS),
      "_old/old_test.go": goTest("old", GO_FAILS),
    }),
    "a cgo header in another folder": go({
      "include/tax.h": "#define TAX 42\n",
      "tax/tax.go": `package tax\n\n// #cgo CFLAGS: -I\${SRCDIR}/../include\n// #include "tax.h"\nimport "C"
\nfunc Rate() int { return C.TAX }\n`,
      "tax/tax_test.go": goTest("tax_test", GO_CHECKS),
    }, { watched: ["include/tax.h"] }),
    "a Makefile that sets a tag and -failfast": go({
      "Makefile": "test:\n\tgo test -failfast -tags integration ./...\n",
      "rates/rates_test.go": goTest("rates", GO_CHECKS, "//go:build integration\n\n"),
    }, { command: "make test" }),
  },
  cargo: {
    "a doc test, a target that is off, and quiet output": crate("cargo test", '[[test]]\nname = "live"\ntest = false', {
      ".cargo/config.toml": "[term]\nquiet = true\n",
      "src/lib.rs": `/// \`\`\`\n/// assert_eq!(shop::TAX, 6 * 7);\n/// \`\`\`\n${RS_LIB}`,
      "tests/live.rs": RS_FAILS,
    }),
    "a test with no harness, at a path of its own": crate(
      "cargo test",
      '[[test]]\nname = "rates"\npath = "checks/rates.rs"\nharness = false',
      { "checks/rates.rs": "fn main() { assert_eq!(shop::TAX, 42); }\n" },
    ),
    "a file that a proc macro reads": crate("cargo test", '[dependencies]\nrates = { path = "rates" }\n[workspace]', {
      "rates/Cargo.toml": manifest("rates", "[lib]\nproc-macro = true"),
      "rates/src/lib.rs": `use proc_macro::TokenStream;
#[proc_macro]
pub fn tax(_: TokenStream) -> TokenStream { std::fs::read_to_string("data/tax.txt").unwrap().parse().unwrap() }\n`,
      "data/tax.txt": "42\n",
      "src/lib.rs": "pub const TAX: u8 = rates::tax!();\n",
      "tests/rates.rs": RS_CHECKS,
    }, ["data/tax.txt"]),
  },
  nextest: {
    "a default filter, and fail-fast": crate("cargo nextest run", "", {
      ".config/nextest.toml": '[profile.default]\nfail-fast = true\ndefault-filter = "not binary(live)"\n',
      "tests/rates.rs": RS_CHECKS,
      "tests/live.rs": RS_FAILS,
    }),
    "a workspace with a member that is not a default": crate(
      "cargo nextest run",
      '[workspace]\nmembers = ["cart", "live"]\ndefault-members = [".", "cart"]',
      {
        ".config/nextest.toml": "[profile.default]\n",
        "cart/Cargo.toml": manifest("cart", '[dependencies]\nshop = { path = ".." }'),
        "cart/src/lib.rs": RS_CHECKS,
        "live/Cargo.toml": manifest("live", '[dependencies]\nshop = { path = ".." }'),
        "live/src/lib.rs": RS_FAILS,
      },
    ),
  },
  ctest: {
    "a generated header, a disabled test and one that must fail": cmake(
      "cmake -B build && cmake --build build && ctest --test-dir build --stop-on-failure",
      `file(STRINGS tax.txt TAX LIMIT_COUNT 1)\nconfigure_file(tax.h.in tax.h)
target_include_directories(rate PRIVATE \${CMAKE_BINARY_DIR})
add_test(NAME live COMMAND false)\nset_tests_properties(live PROPERTIES DISABLED ON)
add_test(NAME refuses COMMAND false)\nset_tests_properties(refuses PROPERTIES WILL_FAIL ON)`,
      { "tax.txt": "42\n", "tax.h.in": "#define TAX @TAX@\n" },
      ["tax.txt"],
    ),
    "a preset that switches a test on": cmake(
      "cmake --preset default && cmake --build build && ctest --test-dir build",
      "if(ALL_TESTS)\n  add_executable(cart cart.c)\n  add_test(NAME cart COMMAND cart)\nendif()",
      {
        "CMakePresets.json": JSON.stringify({
          version: 3,
          configurePresets: [{ name: "default", binaryDir: "build", cacheVariables: { ALL_TESTS: "ON" } }],
        }),
        "tax.h": "#define TAX 42\n",
        "cart.c": "int main(void) { return 42 != 6 * 7; }\n",
      },
      ["cart.c"],
    ),
  },
};
