// Packs the staged package for npm, and uses it as people would who have Node and no Deno.

import { Client } from "npm:@modelcontextprotocol/client@2.6.0";
import { StdioClientTransport } from "npm:@modelcontextprotocol/client@2.6.0/stdio";
import manifest from "../../../deno.json" with { type: "json" };
import { pack } from "../../../release/npm.ts";
import { COMMANDS } from "../../../src/cli/commands.ts";
import { entryAt } from "../../../src/host/disk/mod.ts";
import { delimiter, join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { stagedFiles } from "./staged.ts";

const ORIGIN = { repository: "acme/assay", commit: "c0ffee".padEnd(40, "0") };
const INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline"];

const CALC = {
  ".gitignore": "node_modules\n",
  "package.json": '{ "name": "calc", "private": true, "scripts": { "test": "node --test" } }\n',
  // With this configuration, no Deno starts.
  "deno.json": '{ "importMap": "./gone.json" }',
  "calc/add.js": "exports.add = (a, b) => a + b;\n",
  "calc/add.test.js":
    'require("node:test")("adds", () => require("node:assert").equal(require("./add").add(1, 2), 3));\n',
};

async function succeeds(running) {
  const result = await running;
  assert.equal(result.code, 0, result.stdout + result.stderr);
  return result;
}

/** A folder with a link to each program on PATH but Deno and Assay. */
async function programsWithoutDeno(folder: string) {
  await Deno.mkdir(folder);
  for (const from of Deno.env.get("PATH")!.split(delimiter).filter((path) => entryAt(path))) {
    for (const { name } of Deno.readDirSync(from)) {
      const link = join(folder, name);
      if (name !== "deno" && name !== "assay" && !entryAt(link)) Deno.symlinkSync(join(from, name), link);
    }
  }
  return folder;
}

Deno.test("the npm package", async (t) => {
  await using machine = await TempRepo.create(stagedFiles("dist"));
  const tarball = machine.path("assay.tgz");
  await pack(machine.path("dist"), tarball, ORIGIN);

  const bare = { PATH: await programsWithoutDeno(machine.path("bin")), DENO_DIR: machine.path("deno") };
  const prefix = machine.path("global place");
  const installed = { ...bare, PATH: join(prefix, "bin") + delimiter + bare.PATH };
  const command = join(prefix, "bin/assay");
  const assay = (repo: TempRepo, args: string[], { env = {}, stdin = "" } = {}) =>
    repo.run([command, ...args], { env: { ...installed, ...env }, stdin });
  const written = async (repo: TempRepo) => {
    const paths = (await repo.git("ls-files", "--others", "--exclude-standard")).split("\n");
    return (await Promise.all([...paths, ".git/hooks/pre-push"].map((path) => repo.read(path)))).join("\n");
  };
  const startsSession = async (repo: TempRepo, env: object, cwd = ".") => {
    const line = JSON.parse(await repo.read(".claude/settings.json")).hooks.SessionStart[0].hooks[0].command;
    const stdin = JSON.stringify({ session_id: "1", hook_event_name: "SessionStart", cwd: repo.path(cwd) });
    assert.match((await succeeds(repo.run(["sh", "-c", line], { env, stdin, cwd }))).stdout, /calc/);
    return line;
  };

  await t.step("installs with no script run, and has the help of every command", async () => {
    await succeeds(
      machine.run([...INSTALL, "--global", "--ignore-scripts", "--prefix", prefix, tarball], { env: bare }),
    );
    assert.equal((await succeeds(assay(machine, ["--version"]))).stdout, `assay ${manifest.version}\n`);
    const { stdout } = await succeeds(assay(machine, ["help", "--all"]));
    for (const { name } of COMMANDS) assert.match(stdout, new RegExp(`^ +${name} `, "m"));
    assert.match((await succeeds(assay(machine, ["help", "prove"]))).stdout, /Example/);
    const { code, stderr } = await assay(machine, ["constructor"]);
    assert.match(`${code} ${stderr}`, /^3 error: There is no command "constructor"/);
  });

  await t.step("takes a change through, and passes each exit code on", async () => {
    await using repo = await TempRepo.committed(CALC);
    await succeeds(assay(repo, ["init", "--as", "ada"]));
    await repo.commit();
    await repo.git("switch", "-qc", "work");
    await repo.replace("calc/add.js", "a + b", "a - b");
    assert.equal((await assay(repo, ["--base", "main", "gate"])).code, 1);
    const broken = await assay(repo, ["ci"]);
    assert.match(`${broken.code} ${broken.stdout}`, /^1 .*FAIL.*adds/s, broken.stderr);

    await repo.git("checkout", ".");
    await repo.append("calc/add.js", "// Adds.\n");
    assert.match((await succeeds(assay(repo, ["ci"]))).stdout, /PASS/);
    const stdin = '{ "kind": "string_present", "value": "a * b" }';
    assert.equal((await assay(repo, ["check", "calc/add.js", "--claims-file", "-"], { stdin })).code, 2);
    assert.deepEqual(await Array.fromAsync(Deno.readDir(machine.path("deno/npm"))).catch(() => []), []);
  });

  await t.step("grants a command what it needs and no more", async () => {
    await using repo = await TempRepo.committed(CALC);
    await repo.append("calc/add.js");
    // Even git is beyond `check`, unless it is asked for. The line that says so works.
    const claim = ["check", "--claim", '{"kind":"commit_ancestor","commit":"main"}', "--json"];
    const { next } = JSON.parse((await assay(repo, claim)).stdout);
    assert.match(next, /^assay --allow-read .*--allow-run check /);
    await succeeds(repo.run(["sh", "-c", next], { env: installed }));
    assert.match(
      (await assay(repo, ["--allow-read", "gate"])).stderr,
      /^hint: run: assay --allow-read --allow-run=git gate$/m,
    );

    await succeeds(assay(repo, ["report", "--out=../report.html"]));
    assert.match(await repo.read("../report.html"), /<html/);
    await assay(repo, ["gate", "--format", "github"], { env: { GITHUB_STEP_SUMMARY: repo.path("../summary.md") } });
    assert.match(await repo.read("../summary.md"), /calc/);
  });

  await t.step("reads a ledger that is signed with a shared secret", async () => {
    await using repo = await TempRepo.committed(CALC);
    const env = { ASSAY_HMAC_KEY: "0123456789abcdef".repeat(4) };
    await succeeds(assay(repo, ["key", "add", "team", "--role", "doer", "--hmac"], { env }));
    await repo.commit();
    await succeeds(assay(repo, ["note", "add.js adds", "--as", "team"], { env }));
    assert.match((await succeeds(assay(repo, ["handoff"], { env }))).stdout, /add\.js adds/);
  });

  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    await t.step(`${signal} ends the check that is running, and then the command`, async () => {
      const run = ["sh", "-c", 'echo $$ >"$PID_FILE"; echo under way; exec sleep 600'];
      await using repo = await TempRepo.committed({
        ...CALC,
        "assay.json": JSON.stringify({ review: "evidence", checks: { unit: { predicate: "tests-pass", run } } }),
      });
      await repo.append("calc/add.js");
      const env = { ...repo.env, ...installed, PID_FILE: repo.path("../pid") };
      const child = new Deno.Command(command, { args: ["ci"], cwd: repo.root, env, stdout: "null", stderr: "piped" })
        .spawn();
      let said = "";
      for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
        if (!/^under way$/m.test(said) && /^under way$/m.test(said + text)) child.kill(signal);
        said += text;
      }
      assert.match(`${(await child.status).code} ${said}`, /^130 .*error: Interrupted/s);
      const pid = Number(await repo.read("../pid"));
      assert.throws(() => Deno.kill(pid, "SIGCONT"), Deno.errors.NotFound);
    });
  }

  await t.step("installed globally, it writes hooks, a server and workflows with no path of this machine", async () => {
    await using repo = await TempRepo.committed(CALC);
    const { stdout } = await succeeds(assay(repo, ["init", "--no-try", "--agents", "--hook", "--workflow", "github"]));
    await succeeds(assay(repo, ["init", "--workflow", "gitlab"]));
    assert.match(stdout, /each teammate must install/);
    const text = await written(repo);
    assert.ok(!text.includes(machine.scratch) && !text.includes("jsr:") && !text.includes("__OWNER__"), text);
    assert.ok(text.includes(`uses: acme/assay@${ORIGIN.commit}\n`));
    assert.ok(text.includes(`/acme/assay/${ORIGIN.commit}/cli.ts"`));

    await repo.commit();
    const teammate = await repo.clone();
    assert.match(await startsSession(teammate, installed), /^assay --allow-/);
    await teammate.append("calc/add.js");
    const client = new Client({ name: "test", version: "1" });
    const server = JSON.parse(await teammate.read(".mcp.json")).mcpServers.assay;
    const env = { ...teammate.env, ...installed };
    await client.connect(new StdioClientTransport({ ...server, cwd: teammate.root, env, stderr: "ignore" }));
    try {
      const { content } = await client.callTool({ name: "get_blast_radius", arguments: {} });
      assert.match(content[0].text, /changed.*calc/s);
    } finally {
      await client.close();
    }
  });

  await t.step("as a project's dependency, its hooks work in a teammate's clone, from any folder", async () => {
    await using repo = await TempRepo.committed({ ...CALC, "tools/assay.tgz": await Deno.readFile(tarball) });
    await succeeds(repo.run([...INSTALL, "--save-dev", "./tools/assay.tgz"], { env: bare }));
    await repo.commit();
    await succeeds(repo.run(["npx", "assay", "init", "--no-try", "--agents", "--hook"], { env: bare }));
    assert.ok(!(await written(repo)).includes(repo.scratch));

    await repo.commit();
    const teammate = await repo.clone();
    await Deno.rename(repo.path("node_modules"), teammate.path("node_modules"));
    assert.match(await startsSession(teammate, bare, "calc"), /^npx --no-install assay --allow-/);

    await teammate.remove("node_modules/@deno");
    await Deno.remove(teammate.path("node_modules/deno/deno")).catch(() => {});
    const { code, stderr } = await teammate.run([teammate.path("node_modules/.bin/assay"), "gate"], { env: bare });
    assert.match(`${code} ${stderr}`, /^3 error: Cannot start Deno.*\nhint: .*optional dependencies/);
  });

  await t.step("through npx alone, its hooks fetch it from where npx did", async () => {
    const bytes = await Deno.readFile(tarball);
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response(bytes));
    const npx = ["npx", "--yes", `--package=http://127.0.0.1:${server.addr.port}/assay.tgz`, "assay"];
    // npx installs into npm's cache. This one shares only the downloads with the user's.
    const env = { ...bare, npm_config_cache: machine.path("cache") };
    await Deno.mkdir(env.npm_config_cache);
    const usual = (await machine.run(["npm", "config", "get", "cache"])).stdout.trim();
    await Deno.symlink(join(usual, "_cacache"), join(env.npm_config_cache, "_cacache"));
    await using repo = await TempRepo.committed(CALC);
    await succeeds(repo.run([...npx, "init", "--no-try", "--agents"], { env }));
    assert.ok((await startsSession(repo, env)).startsWith(`${npx.join(" ")} --allow-`));
  });
});
