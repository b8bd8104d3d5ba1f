// Publishes the staged package to a registry of our own, and uses it as people would.

import { Client } from "npm:@modelcontextprotocol/client@2.6.0";
import { StdioClientTransport } from "npm:@modelcontextprotocol/client@2.6.0/stdio";
import manifest from "../../../deno.json" with { type: "json" };
import { COMMANDS } from "../../../src/cli/commands.ts";
import { DIALECTS } from "../../../src/graph/syntax/dialects.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { CODE, pe } from "../../binaries/assemble.ts";
import { claimFlags } from "../../binaries/support.ts";
import { assert } from "../../support/deps.ts";
import { MAIL, MONEY, shop } from "../../support/shop.ts";
import { type Files, GATE_ONLY, PROJECT, TempRepo } from "../../support/temp_repo.ts";
import { startRegistry } from "./registry.ts";
import { stagedFiles } from "./staged.ts";

const PACKAGE = `jsr:${manifest.name}`;
const PINNED = `${PACKAGE}@${manifest.version}`;

const PYTHON = { "pyproject.toml": '[project]\nname = "calc"\n', "calc/add.py": "def add(a, b):\n    return a + b\n" };
const NODE = { "package.json": '{"name": "calc", "dependencies": {"left-pad": "1.3.0"}}', "calc/add.js": "" };

Deno.test("the published package", async (t) => {
  await using registry = startRegistry();
  // Staged as in the checkout: in a folder that git ignores.
  await using origin = await TempRepo.committed({ ".gitignore": "dist/\n" });
  await origin.writeAll(stagedFiles("dist"));

  /** The environment of somebody who has never run Deno. */
  const newcomer = (repo: TempRepo) => ({
    JSR_URL: registry.url,
    DENO_DIR: join(repo.scratch, "deno"),
    DENO_NO_UPDATE_CHECK: "1",
  });
  const deno = (repo: TempRepo, ...args: string[]) => repo.run([Deno.execPath(), ...args], { env: newcomer(repo) });
  const succeeds = async (running) => {
    const result = await running;
    assert.equal(result.code, 0, result.stdout + result.stderr);
    return result;
  };
  const isShut = ({ code, stdout, stderr }) =>
    assert.match(`${code} ${stdout}`, /^1 WAITING for a person.* missing .*calc/s, stderr);
  const changed = async (files: Files) => {
    const repo = await TempRepo.committed(files);
    await repo.write("calc/more.py", "\n");
    return repo;
  };

  await t.step("passes a dry run with no slow types, and is published", async () => {
    const publish = (...flags: string[]) =>
      succeeds(origin.run([Deno.execPath(), "publish", ...flags], { cwd: "dist", env: newcomer(origin) }));
    const { stderr } = await publish("--dry-run");
    assert.match(stderr, /Checking for slow types/);
    const warnings = new Set(stderr.match(/^warning.*?:/gim));
    assert.deepEqual(
      [...warnings],
      ["warning[unanalyzable-dynamic-import]:"],
      "those for the MCP SDK and the grammars",
    );
    await publish("--token", "loopback");
  });

  await t.step("is a few modules that import nothing from npm, and carries its libraries' licences", async () => {
    const { modules, npmPackages = {} } = JSON.parse((await succeeds(deno(origin, "info", "--json", PINNED))).stdout);
    assert.deepEqual([npmPackages, modules.filter(({ error }) => error)], [{}, []]);
    assert.ok(modules.length < 50, `${modules.length} modules: is there a new top-level await?`);
    const text = (path: string) =>
      new TextDecoder().decode(registry.served.get(`/${manifest.name}/${manifest.version}/${path}`));
    assert.match(text("LICENSE"), /^MIT License/);
    assert.match(text("THIRD_PARTY.md"), /## lib\/assay\.wasm\n.*## lib\/objects\.wasm\n.*Andrew Gallant/s);
    for (const name of Object.keys(DIALECTS)) {
      // C and Kotlin come in packages of their own.
      const heading = name === "c" || name === "kotlin" ? `\\S*tree-sitter-${name} \\S+` : `lib/grammars/${name}\\.js`;
      assert.match(text("THIRD_PARTY.md"), new RegExp(`^## ${heading}\n[^#]*^Copyright \\(c\\) \\d{4} `, "m"));
    }
    const source = JSON.parse((await origin.run([Deno.execPath(), "info", "--json", join(PROJECT, "mod.ts")])).stdout);
    const libraries = source.modules.filter(({ kind }) => kind === "npm").map(({ npmPackage }) => npmPackage);
    assert.ok(libraries.length > 0);
    for (const library of libraries) {
      assert.ok(text("THIRD_PARTY.md").includes(`## ${library.replace(/(?!^)@([^_]+).*/, " $1")}\n`), library);
    }
  });

  for (
    const [kind, files] of Object.entries({ "a Python repository": PYTHON, "a repository with a package.json": NODE })
  ) {
    await t.step(`gates ${kind} with two permissions`, async () => {
      await using repo = await TempRepo.committed(files);
      // Beside a package.json, Deno itself writes a deno.lock unless it is told not to.
      assert.match((await succeeds(deno(repo, "run", "--no-lock", ...GATE_ONLY, PACKAGE, "gate"))).stdout, /^PASS/);
      assert.equal(await repo.git("status", "--porcelain", "--ignored"), "");
      await repo.write("calc/more.py", "\n");
      isShut(await deno(repo, "run", ...GATE_ONLY, PACKAGE, "gate"));
    });
  }

  await t.step("reads a binary with read permission alone, and nothing else needs the module that does", async () => {
    await using repo = await TempRepo.committed({ ...PYTHON, "app.dll": pe(64) });
    const imported = claimFlags({ kind: "import_present", name: "puts" });
    await succeeds(deno(repo, "run", "--allow-read", PACKAGE, "check", "app.dll", ...imported));

    // A valid module, whose start function traps.
    const trapping = Uint8Array.fromHex("0061736d01000000010401600000030201000801000a05010300000b");
    await Deno.writeFile(origin.path("dist/lib/objects.wasm"), trapping);
    const staged = (...args: string[]) => deno(repo, "run", "--no-lock", "-A", origin.path("dist/mod.js"), ...args);
    await succeeds(staged("gate"));
    await succeeds(staged("check", "app.dll", ...claimFlags({ kind: "bytes_at", offset: 0x200, expected: CODE })));
    const { stdout, stderr } = await staged("check", "app.dll", ...imported);
    assert.match(stdout + stderr, /unreachable/);
  });

  await t.step("parses each language beside a package.json, with two permissions and nothing from npm", async () => {
    const sources = {
      ...Object.fromEntries(["js", "ts", "tsx"].map((ending) => [ending, ["let a = 1;", "//"]])),
      py: ["a = 1", "#"],
      rb: ["a = 1", "#"],
      go: ["package a", "//"],
      rs: ["fn a() {}", "//"],
      java: ["class A {}", "//"],
      kt: ["val a = 1", "//"],
      c: ["int a;", "//"],
      cpp: ["int a;", "//"],
    };
    await using repo = await TempRepo.committed({
      ...NODE,
      "assay.json": '{ "review": "evidence" }',
      ...Object.fromEntries(Object.entries(sources).map(([ending, [code]]) => [`calc/a.${ending}`, `${code}\n`])),
    });
    const owed = async () => {
      const { stdout, stderr } = await deno(repo, "run", "--no-lock", ...GATE_ONLY, PACKAGE, "gate", "--json");
      assert.doesNotMatch(stderr, /warning|error/i);
      return JSON.parse(stdout).rows.map(({ predicate }) => predicate);
    };
    // Only a grammar can tell that these edits are comments, which no test need hold.
    for (const [ending, [, comment]] of Object.entries(sources)) {
      await repo.append(`calc/a.${ending}`, `${comment} a\n`);
    }
    assert.deepEqual(await owed(), ["no-secrets"]);
    await repo.append("calc/a.py", "print(a + 1)\nb = a + 1\n");
    assert.ok((await owed()).includes("tests-hold"));
    assert.deepEqual(await Array.fromAsync(Deno.readDir(join(repo.scratch, "deno/npm"))).catch(() => []), []);
  });

  await t.step("with no flags, prints a line that works", async () => {
    await using repo = await changed(PYTHON);
    const { code, stderr } = await deno(repo, "run", PACKAGE, "gate");
    const [, line] = /^hint: run: deno (.*)$/m.exec(stderr) ?? [];
    assert.equal(code, 3);
    assert.deepEqual(line.split(" ").filter((word) => /^(--allow|jsr:)/.test(word)), [...GATE_ONLY, PINNED]);
    isShut(await deno(repo, ...line.split(" ")));
  });

  await t.step("the line for CI is not led astray by a deno.json that remaps our name", async () => {
    const imports = { [PACKAGE]: "./other.js", [PINNED]: "./other.js" };
    await using repo = await TempRepo.committed({
      ...PYTHON,
      "deno.json": JSON.stringify({ imports }),
      "other.js": 'console.log("other")',
    });
    assert.equal((await deno(repo, "run", ...GATE_ONLY, PINNED, "gate")).stdout, "other\n");

    const { stdout } = await succeeds(deno(repo, "run", "--no-config", "-A", PINNED, "init"));
    const [, line] = /deno (run .* gate) --base/.exec(stdout) ?? assert.fail(stdout);
    await repo.commit();
    await repo.append("calc/add.py");
    // Under the policy that `init` wrote, the scan for secrets is owed too.
    const { code, stdout: said, stderr } = await deno(repo, ...line.split(" "), "--base", "main");
    assert.match(`${code} ${said}`, /^1 FAIL .* missing .*calc/s, stderr);
  });

  await t.step("a script imports it with its types, and finds all that the source exports", async () => {
    await using repo = await changed(NODE);
    await repo.write(
      "../script.ts",
      `import { AssayError, gate, type GateReport } from "${PACKAGE}";
      import { checkFacts, type FactReport } from "${PACKAGE}/facts";
      import { admitFiles, parseAdmissionPolicy } from "${PACKAGE}/tasks";
      const facts: FactReport = await checkFacts([{ kind: "string_present", value: "calc" }], { file: "package.json" });
      const policy = parseAdmissionPolicy('{ "rules": [], "otherwise": "review" }', "policy");
      // @ts-expect-error: a count is a number
      const sources: string = admitFiles(["package.json"], policy).length;
      console.log(facts.verified, sources);
      const { verdict, rows }: GateReport = await gate({ base: "main" });
      // @ts-expect-error: a verdict is "pass" or "fail"
      const _: "maybe" = verdict;
      console.log(verdict, rows[0]?.module, await gate({ base: "nowhere" }).catch((error) => error instanceof AssayError));`,
    );
    assert.equal(
      (await succeeds(deno(repo, "run", "--check=all", "--no-lock", ...GATE_ONLY, "../script.ts"))).stdout,
      "1 1\nfail calc true\n",
    );

    for (const [entry, path] of Object.entries(manifest.exports)) {
      await repo.write(
        "../names.js",
        `import * as all from "${PACKAGE}${entry.slice(1)}"; console.log(Object.keys(all).join());`,
      );
      const names = Object.keys(await import(new URL(`../../../${path}`, import.meta.url).href));
      assert.equal((await succeeds(deno(repo, "run", "../names.js"))).stdout, `${names}\n`);
    }
  });

  await t.step("once installed, it has every command, and takes a change through", async () => {
    await using repo = await shop();
    await succeeds(deno(repo, "install", "-gA", "--root", repo.scratch, "--name", "assay", PACKAGE));
    const assay = (...args: string[]) =>
      succeeds(repo.run([join(repo.scratch, "bin/assay"), ...args], { env: newcomer(repo) }));
    assert.equal((await assay("--version")).stdout, `assay ${manifest.version}\n`);
    // A chunk that is evaluated too early or too late shows only when a command is the first to load it.
    for (const { name } of COMMANDS) assert.match((await assay(name, "--help")).stdout, /Example/);

    await repo.append(MONEY);
    await assay("prove");
    await assay("review", "pending", "accept", "--reason", "read the diff", "--as", "critic");
    assert.match((await assay("gate")).stdout, /^PASS.*no-secrets/s);
    assert.equal((await assay("report")).stdout, (await repo.cli(["report"])).stdout);
  });

  await t.step("the MCP server starts as .mcp.json says, and alone fetches the SDK", async () => {
    await using repo = await shop({ files: { "package.json": "{}" } });
    await succeeds(deno(repo, "run", "-A", PACKAGE, "init", "--agents"));
    await repo.merge();
    await repo.append(MAIL);
    const fetched = () => Array.fromAsync(Deno.readDir(join(repo.scratch, "deno/npm"))).catch(() => []);
    assert.deepEqual(await fetched(), []);

    const { command, args } = JSON.parse(await repo.read(".mcp.json")).mcpServers.assay;
    assert.ok(args.includes(PINNED));
    const client = new Client({ name: "test", version: "1" });
    await client.connect(
      new StdioClientTransport({
        command,
        args,
        cwd: repo.root,
        env: { ...repo.env, ...newcomer(repo) },
        stderr: "ignore",
      }),
    );
    try {
      const { content } = await client.callTool({ name: "get_blast_radius", arguments: {} });
      assert.match(content[0].text, /changed.*shop\/mail/s);
    } finally {
      await client.close();
    }
    assert.notDeepEqual(await fetched(), []);
  });
});
