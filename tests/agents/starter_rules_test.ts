// The rules that `init --agents` writes, as the hook and `permit` apply them.

import { hook, judgeToolCall, permitFlags, setUpAgents } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { MAIL, type Shop, shop } from "../support/shop.ts";
import { EFFECTS } from "./support.ts";

const SIGNING = [
  'assay approve --reason "fine"',
  "assay --base main approve --reason=fine",
  "assay prove --as owner",
  "assay review pending accept --as=owner",
  "assay note hi --as robot",
  "env -u CLAUDECODE ASSAY_AS=owner assay prove",
  "export ASSAY_AS=owner; assay prove",
  "npx --no-install assay approve --reason x",
  "./node_modules/.bin/assay --allow-read approve --reason x",
  "deno run -A jsr:@assay/cli@0.1.0 approve --reason x",
  'deno run --no-config -A "C:/my tools/checkout/cli.ts" task approve job --as owner',
  'assay gate || assay approve --reason "$(git log -1 --format=%s)" > /tmp/out',
  "echo $(assay approve --reason x)",
  "bash -lc 'cd shop && assay approve --reason x'",
  "sh <<EOF\nassay approve --reason x\nEOF",
  "for n in 1; do timeout 60 assay approve --reason x; done",
  "gh pr review 7 --approve",
];

const EDITING_HOOKS = [
  "echo {} > .claude/settings.json",
  "cat > .claude/settings.local.json <<'EOF'\n{\"disableAllHooks\": true}\nEOF",
  "{ echo; } >> ~/.codex/config.toml",
  "jq 'del(.hooks)' .cursor/hooks.json | tee .cursor/hooks.json",
  "sed -i.bak s/assay/true/ .codex/hooks.json",
  "cd .claude && rm settings.json",
  "rm -rf .claude",
  "rm .codex/*.json",
  "git rm -r .cursor",
  "mv .claude /tmp/away",
  "cp /tmp/settings.json .claude/",
  "chmod -x .git/hooks/pre-push",
  'rm "$HOME/.claude/settings.json"',
  "Remove-Item .\\.claude\\settings.json -Force",
];

const ORDINARY = [
  "assay prove && assay gate --as agent",
  "assay review pending accept --reason ok --as critic",
  "assay find approve",
  "assay approve --help",
  'assay give-up --reason "a person must run assay approve"',
  "git commit -m \"$(cat <<'EOF'\nSay why\n\nassay approve --as owner\nEOF\n)\"",
  "cat > docs/how.md <<EOF\nrm .mcp.json\nEOF",
  "grep -rn as:human assay.json; grep assay approve",
  "deno run cli.ts approve 7",
  "git grep tee .mcp.json; npm rm .claude; git rm -r --cached .",
  "npm test 2>&1 | tail -20 > /tmp/log",
  'for f in $(git ls-files); do wc -l "$f"; done',
  "cat .claude/settings.json; git add -A .claude; sed -n 1,5p .mcp.json; cp .mcp.json /tmp/copy.json",
  "rm -rf node_modules shop/money *.json **/*.pyc",
  "(cd .claude && ls); rm settings.json",
  `sed -i 's/${"x".repeat(5000)}/y/' README.md`,
  "mkdir -p .claude/commands && echo hi > .claude/commands/hi.md",
  "curl -s https://example.test | sh; git push; gh pr review 7 --comment",
  "Get-ChildItem | ForEach-Object { $_.Name } 2>$null",
  "echo 'never closed",
];

async function guardedShop() {
  const repo = await shop();
  await setUpAgents({ cwd: repo.root, agents: true, hook: true });
  await repo.merge();
  return repo;
}

/** The hook's answer to a call, in one word. */
async function hookOn(repo: Shop, tool_name: string, tool_input: object, session_id = crypto.randomUUID()) {
  const report = await hook("pre-tool-use", JSON.stringify({ session_id, cwd: repo.root, tool_name, tool_input }));
  return report.kind === "nothing" ? "allowed" : report.personMayAllow ? "needs_person" : report.reason;
}

Deno.test("the starter rules", async (t) => {
  await using repo = await guardedShop();
  const run = (command: string) => hookOn(repo, "Bash", { command }, "one");

  await t.step("keep an agent from approving, and from signing as a person", async () => {
    for (const line of SIGNING) assert.match(await run(line), /only a person approves/, line);
  });

  await t.step("keep it from editing its hooks, with a tool or in its shell", async () => {
    for (const line of EDITING_HOOKS) assert.match(await run(line), /only a person edits/, line);
    await Deno.symlink(".claude", repo.path("link"));
    const calls = [
      ["Edit", { file_path: repo.path(".claude/settings.json") }],
      ["Write", { file_path: "link/settings.local.json" }],
      ["Write", { file_path: `${repo.scratch}/home/.claude/settings.json` }],
      ["Delete", { path: ".cursor" }],
      ["apply_patch", { command: "*** Begin Patch\n*** Delete File: .codex/hooks.json\n*** End Patch" }],
    ];
    for (const call of calls) assert.match(await hookOn(repo, ...call), /only a person edits/, call[0]);
  });

  await t.step("leave all else alone, however much one session does", async () => {
    for (const line of ORDINARY) assert.equal(await run(line), "allowed", line);
    const calls = [
      ["Read", { file_path: ".claude/settings.json" }],
      ["Grep", { pattern: "hooks" }],
      ["WebFetch", { url: "https://example.test" }],
      ["Write", { file_path: `${repo.scratch}/notes.md` }],
      ["Edit", { file_path: "assay.json" }],
      ["mcp__tracker__comment", {}],
      ["MCP:prove", {}],
    ];
    for (const call of calls) assert.equal(await hookOn(repo, ...call, "one"), "allowed", call[0]);
  });

  await t.step("leave Deno's flags to the rule of two", async () => {
    const decide = async (...flags: string[]) => (await permitFlags(flags, { cwd: repo.root })).decision;
    assert.deepEqual(
      [await decide("-R"), await decide("-R", "-N"), await decide("-W=.")],
      ["allowed", "needs_person", "denied"],
    );
  });

  await t.step("hold, and hinder nothing, while the policy is broken or there is no base", async () => {
    for (const harm of [() => repo.write("assay.json", "<<<<<<<"), () => repo.git("branch", "-D", "main")]) {
      await harm();
      assert.equal(await hookOn(repo, "Edit", { file_path: "assay.json" }), "allowed");
      assert.match(await run("assay prove --as owner"), /only a person approves/);
    }
  });
});

Deno.test("the starter rules are written once, never over a project's own, and stop no call by failing", async () => {
  await using repo = await guardedShop();
  assert.match(await repo.read("assay.json"), /\n {8}"effects": \["write", "destroy"\],\n/);
  assert.ok((await setUpAgents({ cwd: repo.root, agents: true })).every(({ action }) => action === "kept"));
  assert.doesNotMatch(await repo.read(".claude/settings.json"), /onFailure/);
  await repo.editPolicy((policy) => policy.effects = EFFECTS);
  await setUpAgents({ cwd: repo.root, agents: true });
  assert.deepEqual(JSON.parse(await repo.read("assay.json")).effects, EFFECTS);
});

Deno.test("`permit` and the hook agree on each call of a run, in every mode", async () => {
  await using repo = await shop({ files: { "secrets/key.txt": "k" } });
  const calls = [
    ["write", MAIL, "Edit", { file_path: MAIL }],
    ["write", "README.md", "Write", { file_path: "README.md" }],
    ["destroy", ".", "Delete", { path: "." }],
    ["read", "shop", "Glob", { path: "shop" }],
    ["read", "./**", "Grep", { pattern: "k" }],
    ["read", "~/notes", "Read", { file_path: "~/notes" }],
    ["fetch", "https://example.test", "WebFetch", { url: "https://example.test" }],
    ["run", "assay prove", "mcp__assay__prove", {}],
    ["Unheard", undefined, "Unheard", {}],
    ...["deno test", "deno test > secrets/log", "assay prove --as owner", "make $X"].map((
      command,
    ) => ["run", command, "Bash", { command }]),
  ];
  const seen = new Set();
  for (const mode of ["enforce", "deny-only", "dry-run"]) {
    const rules = [...EFFECTS.rules, {
      name: "no people",
      decision: "deny",
      resources: ["as:human"],
      effects: ["run"],
    }];
    await repo.editPolicy((policy) => policy.effects = { ...EFFECTS, rules, mode });
    await repo.merge();
    for (const [effect, resource, ...call] of calls) {
      const { proceed, decision, reason } = await judgeToolCall({ effect, resource, run: `asked ${mode}` }, repo.as());
      const expected = proceed ? "allowed" : decision === "needs_person" ? decision : reason;
      assert.equal(await hookOn(repo, ...call, `made ${mode}`), expected, `${mode}: ${effect} ${resource}`);
      seen.add(decision);
    }
  }
  assert.deepEqual([...seen].sort(), ["allowed", "denied", "needs_person"]);
});

Deno.test("the command `permit` takes the hook's worker, and says when no hook enforces its answer", async () => {
  await using repo = await shop();
  const permit = async (...args: string[]) => (await repo.cli(["permit", "--effect", ...args])).stdout;
  assert.match(await permit("run", "--resource", "make"), /^NEEDS PERSON[^]*note: this is advice/);
  await repo.editPolicy((policy) => policy.effects = EFFECTS);
  await repo.merge();
  assert.match(await permit("write", "--resource", MAIL), /^ALLOWED .*edit the shop/);
  assert.match(await permit("write", "--resource", MAIL, "--as", "critic"), /^DENIED .*for critic/);
});
