import { kindOf } from "../../../src/gate/change/file_kind.ts";
import { admits } from "../../../src/graph/manifests/mod.ts";
import { dependencyChanges, placesInChange } from "../../../src/gate/mod.ts";
import { assert } from "../../support/deps.ts";
import { addresses, changeOf, sentTo } from "./support.ts";

type Packages = Record<string, string>;
type Writer = (packages: Packages) => string;

const each = (line: (name: string, version: string) => string, head = "", tail = ""): Writer => (packages) =>
  head + Object.entries(packages).map(([name, version]) => `${line(name, version)}\n`).join("") + tail;
const table = (packages: Packages, entry: (name: string, version: string) => [string, unknown]) =>
  Object.fromEntries(Object.entries(packages).map(([name, version]) => entry(name, version)));
const json = (value: unknown) => JSON.stringify(value, null, 2);
const tarball = (name: string, version: string) => `https://registry.npmjs.org/${name}/-/${name}-${version}.tgz`;

const packageJson: Writer = (all) => json({ name: "shop", dependencies: table(all, (name, v) => [name, `^${v}`]) });
const npmLock: Writer = (all) =>
  json({
    packages: table(all, (name, version) => [
      `node_modules/${name}`,
      { version, resolved: tarball(name, version), integrity: `sha512-${name}${version}` },
    ]),
  });
const pyproject = each((name, v) => `  "${name}>=${v}",`, '[project]\nname = "shop"\ndependencies = [\n', "]\n");
const tomlLock = (source: string) => each((name, v) => `[[package]]\nname = "${name}"\nversion = "${v}"\n${source}`);

/** For each package manager: its manifest, and its lockfile if it has one. */
const PROJECTS: Record<string, Record<string, Writer>> = {
  "npm": { "package.json": packageJson, "package-lock.json": npmLock },
  "pnpm": {
    "package.json": packageJson,
    "pnpm-lock.yaml": each((name, v) => `  ${name}@${v}:\n    resolution: {integrity: sha512-${v}}`, "packages:\n"),
  },
  "Yarn 1": {
    "package.json": packageJson,
    "yarn.lock": each(
      (name, v) => `\n"${name}@^${v}":\n  version "${v}"\n  resolved "${tarball(name, v)}#ab"`,
      "# v1\n",
    ),
  },
  "Yarn 4": {
    "package.json": packageJson,
    "yarn.lock": each(
      (name, v) => `"${name}@npm:^${v}":\n  version: ${v}\n  resolution: "${name}@npm:${v}"`,
      "__metadata:\n  version: 8\n",
    ),
  },
  "Bun": {
    "package.json": packageJson,
    "bun.lock": each((name, v) => `"${name}": ["${name}@${v}", "", {}, "sha512-${v}"],`, '{"packages": {\n', "}}"),
  },
  "Deno": {
    "deno.json": (all) => json({ imports: table(all, (name, v) => [name, `npm:${name}@^${v}`]) }),
    "deno.lock": (all) => json({ npm: table(all, (name, v) => [`${name}@${v}`, { integrity: v }]) }),
  },
  "pip": { "requirements-dev.txt": each((name, v) => `${name}==${v} \\\n    --hash=sha256:${v}`) },
  "setuptools": { "setup.cfg": each((name, v) => `    ${name} >= ${v}`, "[options]\ninstall_requires =\n") },
  "setup.py": { "setup.py": each((name, v) => `  "${name}>=${v}",`, "setup(install_requires=[\n", "])\n") },
  "uv": { "pyproject.toml": pyproject, "uv.lock": tomlLock('source = { registry = "https://pypi.org/simple" }') },
  "Poetry": {
    "pyproject.toml": each((name, v) => `${name} = "^${v}"`, '[tool.poetry.dependencies]\npython = "^3.11"\n'),
    "poetry.lock": tomlLock(""),
  },
  "Pipenv": {
    "Pipfile": each((name, v) => `${name} = "==${v}"`, "[packages]\n"),
    "Pipfile.lock": (all) => json({ default: table(all, (name, v) => [name, { version: `==${v}`, index: "pypi" }]) }),
  },
  "Go": {
    "go.mod": each((name, v) => `\tx.test/${name} v${v}`, "module shop\n\nrequire (\n", ")\n"),
    "go.sum": each((name, v) => `x.test/${name} v${v} h1:a=\nx.test/${name} v${v}/go.mod h1:b=`),
  },
  "Cargo": {
    "Cargo.toml": each((name, v) => `${name} = "${v}"`, '[package]\nname = "shop"\n[dependencies]\n'),
    "Cargo.lock": tomlLock('source = "registry+https://github.com/rust-lang/crates.io-index"'),
  },
  "Maven": {
    "pom.xml": each(
      (name, v) =>
        `<dependency><groupId>g</groupId><artifactId>${name}</artifactId><version>${v}</version></dependency>`,
      "<project><dependencies>\n",
      "</dependencies></project>\n",
    ),
  },
  "Gradle": {
    "build.gradle.kts": each((name, v) => `  implementation("g:${name}:${v}")`, "dependencies {\n", "}\n"),
    "gradle.lockfile": each((name, v) => `g:${name}:${v}=runtimeClasspath`),
  },
  "Gradle's catalog": {
    "gradle/libs.versions.toml": each(
      (name, v) => `${name} = { module = "g:${name}", version = "${v}" }`,
      "[libraries]\n",
    ),
  },
  "Bundler": {
    "Gemfile": each((name, v) => `gem "${name}", "~> ${v}", require: false`, 'source "https://rubygems.org"\n'),
    "Gemfile.lock": each((name, v) => `    ${name} (${v})`, "GEM\n  remote: https://rubygems.org/\n  specs:\n"),
  },
};

for (const [manager, writers] of Object.entries(PROJECTS)) {
  const [manifest, lock] = Object.keys(writers) as [string, string?];
  const files = (packages: Packages) =>
    Object.fromEntries(Object.entries(writers).map(([path, write]) => [path, write(packages)]));
  const base = files({ left: "1.2.0", old: "1.0.0" });
  const lineOf = (text: string, name: string) => text.split("\n").findIndex((line) => line.includes(name)) + 1;

  Deno.test(`${manager}: a bump and a removal need nobody, however the files are saved`, async () => {
    const bumped = files({ left: "2.0.0" });
    const fromWindows = table(bumped, (path, text) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) as Packages;
    for (const edits of [bumped, fromWindows]) {
      const change = await changeOf(base, edits);
      assert.deepEqual(placesInChange(change), []);
      assert.deepEqual(new Set(Object.keys(writers).map((path) => kindOf(change, path))), new Set(["manifest"]));
      assert.deepEqual(dependencyChanges(change).map(({ kind }) => kind), ["bumped", "removed"]);
    }
  });

  Deno.test(`${manager}: a new dependency sends a person to its line`, async () => {
    const edits = files({ left: "1.2.0", novel: "3.0.0", old: "1.0.0" });
    assert.deepEqual(await sentTo(base, edits), [`dependency ${manifest}:${lineOf(edits[manifest]!, "novel")}`]);
  });

  if (!lock) continue;
  Deno.test(`${manager}: the manifest and the lockfile must agree`, async () => {
    const bumped = files({ left: "2.0.0", old: "1.0.0" });
    const atLeft = [`dependency ${manifest}:${lineOf(base[manifest]!, "left")}`];
    assert.deepEqual(await sentTo(base, { [manifest]: bumped[manifest]! }), atLeft);
    assert.deepEqual(await sentTo(bumped, { [lock]: base[lock]! }), atLeft);
    const stray = files({ left: "1.2.0", old: "1.0.0", stray: "1.0.0" })[lock]!;
    assert.deepEqual(await sentTo(base, { [lock]: stray }), [`dependency ${lock}:${lineOf(stray, "stray")}`]);
    assert.deepEqual(await sentTo(base, { [lock]: null }), [`dependency ${lock}:1`]);
  });
}

Deno.test("a new source for a dependency that was there takes a person", async () => {
  const sources = [
    ["package.json", '{"dependencies": {\n"a": "^1.0.0"}}', "^1.0.0", "github:someone/a"],
    ["package.json", '{"dependencies": {\n"a": "^1.0.0"}}', "^1.0.0", "npm:other@^1.0.0"],
    ["deno.json", '{"imports": {\n"a": "https://one.test/a@1/mod.ts"}}', "one.test", "two.test"],
    [".npmrc", "fund=false\nregistry=https://one.test\n", "one.test", "two.test"],
    ["requirements.txt", "b\na==1\n", "a==1", "a @ https://x.test/a.zip"],
    ["requirements.txt", "a==1\n#\n", "#", "--extra-index-url https://x.test"],
    ["go.mod", "require x.test/a v1.0.0\n//\n", "//", "replace x.test/a => y.test/a v1.0.0"],
    ["Cargo.toml", '[dependencies]\na = "1"\n', '"1"', '{ git = "https://x.test/a" }'],
    ["Gemfile", '#\ngem "a"\n', '"a"', '"a", git: "https://x.test/a"'],
    ["build.gradle", "repositories {\n//\n}\n", "//", 'maven { url "https://x.test" }'],
    ["pom.xml", "<project>\n<!---->\n</project>", "<!---->", "<repository><url>https://x.test</url></repository>"],
  ] as const;
  for (const [path, text, old, replacement] of sources) {
    const places = await sentTo({ [path]: text }, { [path]: text.replace(old, replacement) });
    assert.deepEqual(places, [`dependency ${path}:2`], replacement);
  }
});

Deno.test("a lockfile may move within the range, and bring what a bump needs, but not swap what it fetches", async () => {
  const base = { "package.json": packageJson({ left: "1.2.0" }), "package-lock.json": npmLock({ left: "1.2.0" }) };
  const after = (text: string) => sentTo(base, { "package-lock.json": text });
  assert.deepEqual(await after(npmLock({ left: "1.3.0", helper: "1.0.0" })), []);
  for (
    const [old, replacement, line] of [["registry.npmjs.org", "x.test", 5], ["/left/-/left", "/other/-/other", 5], [
      "sha512-left",
      "sha512-other",
      6,
    ]] as const
  ) {
    assert.deepEqual(await after(base["package-lock.json"].replace(old, replacement)), [
      `dependency package-lock.json:${line}`,
    ]);
  }
  assert.deepEqual(await after("<<<<<<< ours\n"), ["dependency package-lock.json:1"]);
});

Deno.test("nobody answers for a lockfile that was at odds already, or that is not made from the manifest", async () => {
  const lock = npmLock({ left: "1.0.0" });
  const manifest = packageJson({ left: "2.0.0" });
  const released = manifest.replace('"name"', '"version": "1.0.1", "name"');
  assert.deepEqual(
    await sentTo({ "package.json": manifest, "package-lock.json": lock }, { "package.json": released }),
    [],
  );
  const base = { "demo/package.json": packageJson({ left: "1.0.0" }), "package-lock.json": lock };
  assert.deepEqual(await sentTo(base, { "demo/package.json": manifest }), []);
});

Deno.test("a version in one of Maven's properties is a bump, and the changes are data", async () => {
  const pom = "<project><version>1</version><properties><a.version>1.0</a.version></properties><dependency>" +
    "<groupId>g</groupId><artifactId>a</artifactId><version>${a.version}</version></dependency></project>";
  const change = await changeOf({ "pom.xml": pom }, { "pom.xml": pom.replace("1.0", "1.1").replace(">1<", ">2<") });
  assert.deepEqual([addresses(placesInChange(change)), kindOf(change, "pom.xml")], [[], "manifest"]);
  assert.deepEqual(dependencyChanges(change), [{
    kind: "bumped",
    name: "g:a",
    path: "pom.xml",
    was: "1.0",
    now: "1.1",
  }]);
});

Deno.test("ranges are read as their package managers read them", () => {
  const ranges = [
    ["^1.2.3", "1.9.0", "2.0.0"],
    ["^0.2.3", "0.2.9", "0.3.0"],
    ["~1.2.3", "1.2.9", "1.3.0"],
    ["~> 1.2", "1.9.0", "2.0.0"],
    ["~=1.2.3", "1.2.4", "1.2.2"],
    [">=1.2, <2", "1.10.0", "2.0.1"],
    ["1.x || 3", "3.1.0", "2.0.0"],
    ["1.0.0 - 1.5.0", "1.5.0", "1.6.0"],
    ["==1.4.*", "1.4.2", "1.5"],
  ] as const;
  for (const [range, inside, outside] of ranges) {
    assert.deepEqual([admits(range, inside), admits(range, outside)], [true, false], range);
  }
  assert.ok(admits("latest", "9.0.0"));
});
