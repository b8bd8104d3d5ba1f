// Each package manager locks a real workspace. Then one checksum at a time is changed, and the projects whose tests are
// affected must be just those for which the manager itself lists that package.

import { lockFormatOf } from "../../../src/graph/manifests/mod.ts";
import { delimiter, dirname, join } from "../../../src/host/libraries/os_path.ts";
import { statOf } from "../../../src/host/disk/stat.ts";
import { change } from "../../graph/support.ts";
import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { TOOLS } from "../runners/sample_repo.ts";

const MANAGERS = join(TOOLS, "managers");
const PROJECTS = ["app", "lib", "other"];

type Run = (argv: string[], cwd?: string) => Promise<string>;

interface Sample {
  readonly files: Record<string, string>;
  readonly lockfile: string;
  readonly install: string[];
  testOf(project: string): string;
  /** What a project uses, each as `name@version`. */
  listed(run: Run, project: string, repo: TempRepo): Promise<string[]> | string[];
}

const pairsIn = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name, at]) => `${name}@${at}`);
const ofEach = (files: (project: string) => Record<string, string>) => Object.assign({}, ...PROJECTS.map(files));

/** Two versions of `ms`, so that one is nested; a package under an alias; and a project that uses another. */
function javascript(link: string, more: Record<string, string> = {}) {
  const needs: Record<string, object> = {
    app: { debug: "2.6.9", lib: link },
    lib: { "is-odd": "^3.0.1" },
    other: { ms: "2.1.3", array: "npm:isarray@2.0.5" },
  };
  return {
    files: {
      "package.json": JSON.stringify({ private: true, workspaces: PROJECTS, devDependencies: { inherits: "2.0.4" } }),
      ...ofEach((name) => ({
        [`${name}/package.json`]: JSON.stringify({ name, version: "1.0.0", dependencies: needs[name] }),
        [`${name}/index.js`]: "exports.a = 1;",
        [`${name}/index.test.js`]: 'require("./index.js");',
      })),
      ...more,
    },
    testOf: (project: string) => `${project}/index.test.js`,
  };
}

interface Listing {
  readonly name?: string;
  readonly from?: string;
  readonly version?: string;
  readonly dependencies?: Record<string, Listing>;
}

function flattened({ dependencies = {} }: Listing): string[] {
  return Object.entries(dependencies).flatMap(([name, below]) => [`${name}@${below.version}`, ...flattened(below)]);
}

/** Yarn 1 and Bun list nothing by project, so this follows what they installed as Node would. */
function installedFor(folder: string): string[] {
  const manifestIn = (at: string) => JSON.parse(Deno.readTextFileSync(join(at, "package.json")));
  return Object.keys(manifestIn(folder).dependencies ?? {}).flatMap((name) => {
    let above = folder;
    while (!statOf(join(above, "node_modules", name, "package.json"))) {
      assert.notEqual(above, dirname(above), `${name} is not installed`);
      above = dirname(above);
    }
    const found = Deno.realPathSync(join(above, "node_modules", name));
    return [`${name}@${manifestIn(found).version}`, ...installedFor(found)];
  });
}

const script = (path: string) => ["node", join(MANAGERS, "node_modules", path)];
const [PNPM, YARN, BERRY] = ["pnpm/bin/pnpm.cjs", "yarn/bin/yarn.js", "berry/bin/yarn.js"].map(script) as [
  string[],
  string[],
  string[],
];
const python = (module: string) => [join(MANAGERS, "venv/bin/python"), "-m", module];

function pythonProjects(manifestOf: (name: string, needs: string[]) => string) {
  const needs: Record<string, string[]> = { app: ["python-dateutil", "lib"], lib: ["idna"], other: ["sniffio"] };
  return ofEach((name) => ({
    [`${name}/pyproject.toml`]: manifestOf(name, needs[name]!),
    [`${name}/${name}/__init__.py`]: "A = 1\n",
    [`${name}/tests/test_${name}.py`]: `import ${name}\n`,
  }));
}

const CRATES: Record<string, string> = {
  app: 'aho-corasick = "1"\nitoa = "0.4"\nlib = { path = "../lib" }',
  lib: 'cfg-if = "1"',
  other: 'itoa = "1"',
};

const SAMPLES: Record<string, Sample> = {
  npm: {
    ...javascript("*"),
    lockfile: "package-lock.json",
    install: ["npm", "install", "--no-audit", "--no-fund"],
    async listed(run, project) {
      return flattened(JSON.parse(await run(["npm", "ls", "--all", "--json", "--workspace", project])));
    },
  },
  pnpm: {
    ...javascript("workspace:*", { "pnpm-workspace.yaml": `packages: [${PROJECTS}]` }),
    lockfile: "pnpm-lock.yaml",
    install: [...PNPM, "install", "--no-frozen-lockfile"],
    async listed(run, project) {
      const listing = await run([...PNPM, "--filter", `${project}...`, "list", "--depth", "Infinity", "--json"]);
      return JSON.parse(listing).flatMap(flattened);
    },
  },
  "Yarn 1": {
    ...javascript("1.0.0"),
    lockfile: "yarn.lock",
    install: [...YARN, "install", "--registry", "https://registry.npmjs.org"],
    listed: (_, project, repo) => installedFor(repo.path(project)),
  },
  "Yarn 4": {
    ...javascript("workspace:*", {
      "yarn.lock": "",
      ".yarnrc.yml":
        "enableTelemetry: false\nenableImmutableInstalls: false\nnpmRegistryServer: https://registry.npmjs.org\n",
    }),
    lockfile: "yarn.lock",
    install: [...BERRY, "install"],
    async listed(run, project) {
      return pairsIn(
        await run([...BERRY, "info", "--recursive", "--name-only", "--json"], project),
        /"(.+)@npm:(.+)"/g,
      );
    },
  },
  Bun: {
    ...javascript("workspace:*"),
    lockfile: "bun.lock",
    install: [join(MANAGERS, "node_modules/.bin/bun"), "install"],
    listed: (_, project, repo) => installedFor(repo.path(project)),
  },
  uv: {
    files: {
      "pyproject.toml": `[project]\nname = "root"\nversion = "1"\ndependencies = ["app", "other"]
[dependency-groups]\ndev = ["iniconfig"]\n[tool.uv.workspace]\nmembers = ${JSON.stringify(PROJECTS)}
[tool.uv.sources]\n${PROJECTS.map((name) => `${name} = { workspace = true }`).join("\n")}\n`,
      ...pythonProjects((name, needs) =>
        `[project]\nname = "${name}"\nversion = "1"\ndependencies = ${JSON.stringify(needs)}\n`
      ),
    },
    lockfile: "uv.lock",
    install: [...python("uv"), "lock", "--python", join(MANAGERS, "venv/bin/python")],
    testOf: (project) => `${project}/tests/test_${project}.py`,
    async listed(run, project) {
      const flags = ["--frozen", "--python", join(MANAGERS, "venv/bin/python"), "--package", project];
      return pairsIn(await run([...python("uv"), "tree", ...flags]), /([\w-]+) v(\S+)/g);
    },
  },
  Poetry: {
    files: {
      "poetry.toml": "[virtualenvs]\ncreate = false\n[keyring]\nenabled = false\n",
      "pyproject.toml": `[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.11"
iniconfig = "*"\napp = { path = "app", develop = true }\nother = { path = "other", develop = true }\n`,
      ...pythonProjects((name, needs) =>
        `[tool.poetry]\nname = "${name}"\nversion = "1"\n[tool.poetry.dependencies]\npython = "^3.11"\n` +
        needs.map((it) => it === "lib" ? 'lib = { path = "../lib", develop = true }\n' : `${it} = "*"\n`).join("")
      ),
    },
    lockfile: "poetry.lock",
    install: [...python("poetry"), "lock"],
    testOf: (project) => `${project}/tests/test_${project}.py`,
    async listed(run, project) {
      // The tree gives ranges, and this sample has one version of each package.
      return pairsIn(await run([...python("poetry"), "show", "--tree", project]), /[-─] ([\w-]+)()/g);
    },
  },
  Cargo: {
    files: {
      "Cargo.toml": `[workspace]\nresolver = "2"\nmembers = ${JSON.stringify(PROJECTS)}\n`,
      ...ofEach((name) => ({
        [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\n[dependencies]\n${CRATES[name]}\n`,
        [`${name}/src/lib.rs`]: "pub fn f() {}\n",
        [`${name}/tests/it.rs`]: `#[test]\nfn t() { ${name}::f() }\n`,
      })),
    },
    lockfile: "Cargo.lock",
    install: ["cargo", "generate-lockfile"],
    testOf: (project) => `${project}/tests/it.rs`,
    async listed(run, project) {
      return pairsIn(await run(["cargo", "tree", "--package", project, "--prefix", "none"]), /^(\S+) v(\S+)/gm);
    },
  },
  Go: {
    files: {
      "go.mod": "module example.test/shop\n\ngo 1.21\n\nrequire github.com/google/uuid v1.6.0\n",
      "app/app.go": 'package app\n\nimport _ "example.test/shop/lib"\n',
      "lib/lib.go": 'package lib\n\nimport _ "github.com/google/uuid"\n',
      "other/other.go": 'package other\n\nimport _ "net/http"\n',
      ...ofEach((name) => ({ [`${name}/${name}_test.go`]: `package ${name}\n` })),
    },
    lockfile: "go.sum",
    install: ["go", "mod", "tidy"],
    testOf: (project) => `${project}/${project}_test.go`,
    async listed(run, project) {
      const format = "{{with .Module}}{{.Path}} {{.Version}}{{end}}";
      return pairsIn(await run(["go", "list", "-deps", "-test", "-f", format, `./${project}`]), /^(\S+) (v\S+)/gm);
    },
  },
};

/** What the root asks for, which serves every project. */
const TOOLS_OF_THE_ROOT = ["inherits", "iniconfig"];

for (const [manager, { files, lockfile, install, testOf, listed }] of Object.entries(SAMPLES)) {
  Deno.test(`${manager}: a changed checksum reaches the projects that use that package, and no other`, async () => {
    assert.ok(statOf(MANAGERS), "the package managers are not installed: run .ci/install-managers");
    await using repo = await TempRepo.create(files);
    const run: Run = async (argv, cwd) => {
      const env = { PATH: [join(TOOLS, "bin"), Deno.env.get("PATH")].join(delimiter) };
      const { code, stdout, stderr } = await repo.run(argv, { cwd, env });
      assert.equal(code, 0, `${argv.join(" ")}\n${stdout}${stderr}`);
      return stdout;
    };
    await run(install);
    const listings = await Promise.all(PROJECTS.map((project) => listed(run, project, repo)));
    const text = await repo.read(lockfile);
    const packages = lockFormatOf(lockfile)!.read(text).filter(({ checksums }) => checksums.length > 0);

    const reached = packages.map(({ name, version, source, checksums: [checksum = ""] }) => {
      const altered = checksum.replace(/\w(?=.{4,8}$)/, (letter) => letter === "a" ? "b" : "a");
      const { affectedFiles } = change({ ...files, [lockfile]: text }, { [lockfile]: text.replace(checksum, altered) });
      // Managers differ on whether they list an aliased package by its own name.
      const names = /array/.test(name + source) ? ["array", "isarray"] : [name];
      const uses = (listing: string[]) =>
        TOOLS_OF_THE_ROOT.includes(name) ||
        names.some((it) => listing.includes(`${it}@${version}`) || listing.includes(`${it}@`));
      const affected = PROJECTS.filter((project) => affectedFiles.includes(testOf(project)));
      assert.deepEqual(affected, PROJECTS.filter((_, at) => uses(listings[at]!)), `${name}@${version}`);
      return affected.length;
    });
    assert.ok(reached.some((count) => count > 0 && count < PROJECTS.length), "nothing was told apart");
  });
}
