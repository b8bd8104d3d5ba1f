import type { Project, Projects } from "./project.ts";

const CHECKS = 'if (rate !== 42) throw new Error("wrong");';
const LOADS = "String(rate);";
const FAILS = 'throw new Error("needs a server");';
const TAX = ["src/tax.js"];

/** Writes projects and test files for one runner. `it` is how it declares a test. */
function dialect(isModule: boolean, it: string, header = "") {
  const load = (from: string) => isModule ? `import { rate } from "${from}";` : `const { rate } = require("${from}");`;
  const test = (body: string, from = "../src/tax.js", title = "rate") =>
    `${header}${load(from)}\n${it}("${title}", () => { ${body} });\n`;
  const source = isModule ? "export const rate = 42;\n" : "exports.rate = 42;\n";
  const files = {
    ".gitignore": "node_modules\ndist\ncoverage\n",
    "src/cart.js": source,
    "src/tax.js": source,
    "test/cart.test.js": test(CHECKS, "../src/cart.js"),
    "test/tax.test.js": test(LOADS),
  };
  const npm = (scripts: object, more: Project["files"], manifest = {}): Project => ({
    command: "npm test",
    install: 'ln -s "$TOOLS/node_modules" .',
    files: {
      ...files,
      "package.json": JSON.stringify({ name: "shop", type: isModule ? "module" : "commonjs", scripts, ...manifest }),
      ...more,
    },
    watched: TAX,
  });
  return { files, test, npm };
}

const node = dialect(false, "test", 'const { test } = require("node:test");\n');
const globals = dialect(false, "it");
const vitest = dialect(true, "test", 'import { test } from "vitest";\n');
const deno = dialect(true, "Deno.test");

const BUILD = 'require("node:fs").cpSync("src", "dist", { recursive: true });\n';

function denoProject(config: object, files: Project["files"]): Project {
  return {
    command: "deno task test",
    files: { ...deno.files, "deno.json": JSON.stringify({ lock: false, ...config }), ...files },
    watched: TAX,
  };
}

export const JAVASCRIPT: Projects = {
  node: {
    "any file in test/ is a test": node.npm({ test: "node --test" }, { "test/rates.js": node.test(CHECKS) }),
    "globs, and tests skipped by title": node.npm({
      test: 'node --test --test-skip-pattern=live test/*.test.js "checks/**/*.js"',
    }, {
      "checks/rates.js": node.test(CHECKS),
      "test/server.test.js": node.test(FAILS, "../src/tax.js", "live"),
      "test/manual/tax.test.js": node.test(FAILS, "../../src/tax.js"),
    }),
    "a script that runs after the tests": node.npm({ test: "node --test && node scripts/smoke.js" }, {
      "scripts/smoke.js": `const { rate } = require("../src/tax.js");\n${CHECKS}\n`,
    }),
    "a workspace whose pretest builds a package": {
      command: "npm test",
      install: "npm install --offline --no-package-lock --no-audit",
      files: {
        ".gitignore": "node_modules\ndist\n",
        "package.json": JSON.stringify({
          workspaces: ["packages/*"],
          scripts: { pretest: "npm run build -w tax", test: "node --test" },
        }),
        "packages/tax/package.json":
          '{ "name": "tax", "main": "dist/tax.js", "scripts": { "build": "node build.js" } }',
        "packages/tax/build.js": BUILD,
        "packages/tax/src/tax.js": "exports.rate = 42;\n",
        "packages/cart/package.json": '{ "name": "cart", "dependencies": { "tax": "*" } }',
        "packages/cart/test/cart.test.js": node.test(CHECKS, "tax"),
      },
      watched: ["packages/tax/src/tax.js"],
    },
  },
  jest: {
    "testRegex, an ignore pattern and --bail": globals.npm({ test: "jest --bail" }, {
      "src/tax.check.js": globals.test(CHECKS),
      "test/tax.live.test.js": globals.test(FAILS),
    }, { jest: { testRegex: "\\.(test|check)\\.js$", testPathIgnorePatterns: ["\\.live\\."] } }),
    "projects that the configuration computes": globals.npm({ test: "jest" }, {
      "jest.config.js": 'exports.projects = ["test", "contracts"].map((at) => ({ testMatch: [`**/${at}/*.js`] }));\n',
      "contracts/tax.js": globals.test(CHECKS),
      "e2e/tax.test.js": globals.test(FAILS),
    }),
    "a threshold for coverage": globals.npm({ test: "jest --coverage" }, {
      "test/tax.test.js": globals.test("rate(0x2a); rate(0);"),
      "src/tax.js": "exports.rate = (n) => {\n  if (n === 42) return 1;\n  return 0;\n};\n",
    }, { jest: { coverageThreshold: { global: { branches: 100 } } } }),
  },
  vitest: {
    "tests in the source, exclude and bail": vitest.npm({ test: "vitest run" }, {
      "vitest.config.js":
        'export default { test: { bail: 1, includeSource: ["src/*.js"], exclude: ["node_modules", "**/*.live.*"] } };\n',
      "src/tax.js":
        `export const rate = 42;\nimport.meta.vitest?.test("rate", () => { if (rate !== 6 * 7) throw new Error(); });\n`,
      "test/tax.live.test.js": vitest.test(FAILS),
    }),
    "projects in place and in a folder": vitest.npm({ test: "vitest run" }, {
      "vitest.config.js":
        'export default { test: { projects: ["edge", { test: { include: ["test/*.test.js"] } }] } };\n',
      "edge/vitest.config.js": 'export default { test: { include: ["*.edge.js"] } };\n',
      "edge/tax.edge.js": vitest.test(CHECKS),
      "e2e/tax.test.js": vitest.test(FAILS),
    }),
    "one project of two, and a global setup": vitest.npm({ test: "vitest run --project unit" }, {
      "vitest.config.js": `const project = (name, at) => ({ test: { name, include: [at + "/*.test.js"] } });
export default { test: { globalSetup: "./setup.js", projects: [project("unit", "test"), project("e2e", "e2e")] } };\n`,
      "setup.js": `import { rate } from "./src/tax.js";\nexport function setup() { ${CHECKS} }\n`,
      "e2e/tax.test.js": vitest.test(FAILS),
    }),
  },
  mocha: {
    "extension, ignore and bail in .mocharc": globals.npm({ test: "mocha" }, {
      ".mocharc.yml": "recursive: true\nbail: true\nextension: [test.js, cjs]\nignore: [test/live/**]\n",
      "test/deep/rates.cjs": globals.test(CHECKS, "../../src/tax.js"),
      "test/live/tax.test.js": globals.test(FAILS, "../../src/tax.js"),
    }),
    "a root hook in a file of its own, and an inverted grep": globals.npm({ test: "mocha --grep live --invert" }, {
      "test/hooks.js": `after(() => { const rate = globalThis.seen; ${CHECKS} });\n`,
      "test/tax.test.js": globals.test("globalThis.seen = rate;"),
      "test/server.test.js": globals.test(FAILS, "../src/tax.js", "live"),
    }),
    "a build in the test script": globals.npm({ build: "node build.js", test: "npm run build && mocha" }, {
      "build.js": BUILD,
      "test/built.test.js": globals.test(CHECKS, "../dist/tax.js"),
    }),
  },
  deno: {
    "examples in comments, and --fail-fast": denoProject({ tasks: { test: "deno test --doc --fail-fast" } }, {
      "src/tax.js": "/**\n * ```js\n * if (rate !== 6 * 7) throw new Error();\n * ```\n */\nexport const rate = 42;\n",
    }),
    "examples in Markdown": {
      ...denoProject({ tasks: { test: "deno test --doc" } }, {
        "README.md": "```js\nif (42 !== 6 * 7) throw new Error();\n```\n",
      }),
      watched: ["README.md"],
    },
    "include, and an exclude with an exception": denoProject({
      tasks: { test: "deno test" },
      test: { include: ["test", "live"], exclude: ["live", "!live/offline.test.js"] },
    }, {
      "live/offline.test.js": deno.test(CHECKS),
      "live/server.test.js": deno.test(FAILS),
    }),
    "a task that depends on a build": denoProject({
      tasks: { build: "mkdir -p dist && cp src/tax.js dist", test: { command: "deno test", dependencies: ["build"] } },
    }, { "test/built.test.js": deno.test(CHECKS, "../dist/tax.js") }),
  },
};
