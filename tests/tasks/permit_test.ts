import { judgedCalls, judgeToolCall, permitFlags, type ToolCall } from "../../mod.ts";
import type { Effects } from "../../src/gate/policy/effects.ts";
import { judgeActs } from "../../src/tasks/permits/judge.ts";
import { addressOf } from "../../src/tasks/permits/resource.ts";
import { commandsOf } from "../../src/tasks/permits/shell_line.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { assert, fc } from "../support/deps.ts";
import { office } from "./office.ts";

const EFFECTS: Effects = {
  mode: "enforce",
  rules: [
    { name: "project", decision: "allow", effects: ["read"], resources: ["**"] },
    { name: "output", decision: "allow", effects: ["write", "destroy"], resources: ["out"] },
    { name: "docs", decision: "allow", effects: ["fetch"], resources: ["*.docs.test", "wiki.test/public"] },
    { name: "git", decision: "allow", effects: ["run"], resources: ["git"] },
    { name: "mail", decision: "allow", principals: ["ada"], effects: ["send"], resources: ["*@office.test"] },
    { name: "secrets", decision: "deny", effects: ["read"], resources: ["**/.env"] },
    { name: "no-push", decision: "deny", effects: ["run"], resources: ["git push"] },
    { name: "no-beta", decision: "deny", effects: ["fetch"], resources: ["beta.docs.test"] },
  ],
  sensitive: ["reports"],
  trustedHosts: ["wiki.test"],
  commands: { "git status": [], "git commit": [] },
};

function judged(effect: string, text: string, actor = {}, effects = EFFECTS) {
  const resources = effect === "run" ? commandsOf(text) : [addressOf(text)];
  const { decision, rule } = judgeActs(resources.map((resource) => ({ effect, resource })), actor, effects);
  return [decision, rule].join(" ").trim();
}

Deno.test("deny wins in any order, and what no rule allows is refused", () => {
  for (const effects of [EFFECTS, { ...EFFECTS, rules: EFFECTS.rules.toReversed() }]) {
    assert.equal(judged("fetch", "https://api.docs.test/a", {}, effects), "allowed docs");
    assert.equal(judged("fetch", "https://BETA.docs.test.:8443/a", {}, effects), "denied no-beta");
    assert.equal(judged("fetch", "https://other.test", {}, effects), "denied");
  }
  assert.equal(judged("send", "bo@office.test", { principal: "ada" }), "allowed mail");
  assert.equal(judged("send", "bo@office.test"), "denied");
});

Deno.test("an address is matched by where it leads, not by how it starts", () => {
  assert.equal(judged("fetch", "https://wiki.test/public/page"), "allowed docs");
  const disguised = [
    "a.docs.test@other.test/",
    "a.docs.test.other.test/",
    "other.test/a.docs.test",
    "wiki.test/public/../x",
  ];
  for (const address of disguised) assert.equal(judged("fetch", `https://${address}`), "denied", address);
});

Deno.test("each command of a shell line is judged, and one that cannot be read could be anything", () => {
  const lines = {
    "git status 2>&1": "allowed git",
    "git status && git commit -m 'a; $(b)'": "allowed git",
    "git log": "needs_person",
    "git status; make": "denied",
    "git status\nmake": "denied",
    "gitk": "denied",
    "git -C . 'push'": "denied no-push",
    'git commit -m "$(make)"': "denied no-push",
    "git status > a.txt": "denied no-push",
    "git status (make": "denied no-push",
    "git status {make}": "denied no-push",
    "git status\rmake": "denied",
    "git status # make": "allowed git",
  };
  for (const [line, answer] of Object.entries(lines)) assert.equal(judged("run", line), answer, line);
});

Deno.test("a line that is taken for plain runs the very commands that were judged", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const pieces = ["say", "x", " ", " ", ";", " && ", "\n", "'", '"', "\\", "$", "`", "(", ")", "#", "=", "say "];
  const lines = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => `say ${parts.join("")}`);
  const sample = await Array.fromAsync(await fc.sample(lines, { seed: 1, numRuns: 1500 }));
  const judged = sample.map((line) => ({ line, commands: commandsOf(line) }))
    .filter(({ commands }) => commands.every(({ words }) => words?.[0] === "say"));
  assert.ok(judged.length > 200);
  const script = 'say() { printf "<%s>" say "$@"; }; for line; do eval "$line"; printf "|"; done';
  const { stdout } = new Deno.Command("sh", { args: ["-c", script, "sh", ...judged.map(({ line }) => line)] })
    .outputSync();
  const expected = judged.map(({ commands }) =>
    commands.flatMap(({ words }) => words.map((word) => `<${word}>`)).join("")
  );
  assert.deepEqual(new TextDecoder().decode(stdout).split("|").slice(0, -1), expected);
});

Deno.test("an effect that the harness cannot intercept for a worker is unsupported, though a rule allows it", () => {
  const effects = { ...EFFECTS, intercepts: { bot: ["run" as const] } };
  assert.equal(judged("run", "git status", { worker: "bot" }, effects), "allowed git");
  assert.equal(judged("fetch", "https://a.docs.test", { worker: "bot" }, effects), "unsupported");
  assert.equal(judged("run", "git status", { worker: "constructor" }, effects), "unsupported");
});

Deno.test("a malformed effect rule is refused with its place", () => {
  const parse = (rule: string) => () =>
    parsePolicy(`{"effects": {"rules": [\n{"name": "a", "decision": "deny"${rule}}]}}`);
  assert.throws(parse(""), /line 2, effects.rules\[0\]: this rule matches on nothing/);
  assert.throws(parse(', "effects": []'), /effects.rules\[0\].effects: an empty list matches nothing/);
  assert.throws(parse(', "effect": ["run"]'), /effects.rules\[0\].effect: unknown key/);
});

Deno.test("a path is judged where it leads, by the base's rules", async () => {
  await using repo = await office({ effects: EFFECTS });
  await repo.write("assay.json", "{}");
  await Deno.symlink(".env", repo.path("harmless.txt"));
  const decide = async (effect: string, resource: string) =>
    (await judgeToolCall({ effect, resource }, repo.at)).decision;
  assert.equal(await decide("write", repo.path("out/new/a.txt")), "allowed");
  assert.equal(await decide("write", "out/../src/a.ts"), "denied");
  for (const path of ["src/../.env", ".ENV", "harmless.txt", "../keys", "~/notes", "~", "~ada/notes", "~/../x"]) {
    assert.equal(await decide("read", path), "denied", path);
  }
});

Deno.test("the call that gives a run all three needs a person, and says where each came from", async () => {
  await using repo = await office({ effects: EFFECTS });
  const call = (call: ToolCall) => judgeToolCall({ run: "one", ...call }, repo.at);
  assert.equal((await call({ effect: "fetch", resource: "https://a.docs.test/page" })).proceed, true);
  assert.equal((await call({ effect: "read", resource: ".env" })).decision, "denied");
  assert.equal((await call({ effect: "fetch", resource: "https://b.docs.test" })).proceed, true);
  const third = await call({ effect: "read", resource: "reports/2024-01.csv" });
  assert.deepEqual([third.decision, third.proceed], ["needs_person", false]);
  assert.match(
    third.reason,
    /untrusted input, from fetch a.docs.test\/page.*sensitive access, from read reports.*fetch only/s,
  );
  assert.equal((await call({ effect: "read", resource: "src/cart/total.ts" })).proceed, true);
  assert.equal((await call({ effect: "read", resource: "reports/2024-01.csv", run: "two" })).proceed, true);
});

Deno.test("a dry run stops nothing, and records what it would have stopped", async () => {
  await using repo = await office({ effects: { ...EFFECTS, mode: "dry-run" } });
  assert.equal((await judgeToolCall({ effect: "read", resource: ".env", run: "r" }, repo.at)).proceed, true);
  assert.deepEqual((await judgedCalls("r", repo.at)).map(({ decision, rule }) => [decision, rule]), [[
    "denied",
    "secrets",
  ]]);
});

Deno.test("with no rules, flags are judged by the rule of two, and an unknown capability counts as all three", async () => {
  await using repo = await office();
  const decide = async (flags: string) => (await permitFlags(flags.split(" "), repo.at)).decision;
  for (const flags of ["-RW", "--allow-net --allow-env=TZ", "-R -N --deny-net"]) {
    assert.equal(await decide(flags), "allowed", flags);
  }
  const risky = ["-A", "-RN", "-N --allow-env=api_token", "--allow-run=git", "--allow-ffi", "--allow-magic", "-P"];
  for (const flags of [...risky, "-N --allow-read=src --deny-read"]) {
    assert.equal(await decide(flags), "needs_person", flags);
  }
  await assert.rejects(decide("--alow-net"), /not one of Deno's permission flags/);
});

Deno.test("a folder's grant takes in what is denied below it or linked from it, as it does in Deno", async () => {
  await using repo = await office({ effects: EFFECTS }, { "peek.ts": "Deno.readTextFileSync(Deno.args[0]);" });
  await Deno.symlink("../../.env", repo.path("src/other/link"));
  const cases = [
    ["--allow-read=.", ".env"],
    ["--allow-read=. --deny-read=.env", "src/other/link"],
    ["--allow-read=. --deny-read=.env,src/other", ".env"],
    ["--allow-read=src", "src/other/link"],
    ["--allow-read=src/other --deny-read=src", "src/other/link"],
    ["--allow-read=src/cart", ".env"],
  ] as const;
  for (const [flags, way] of cases) {
    const { code } = await repo.run([Deno.execPath(), "run", "--no-prompt", ...flags.split(" "), "peek.ts", way]);
    assert.equal((await permitFlags(flags.split(" "), repo.at)).decision, code === 0 ? "denied" : "allowed", flags);
  }
});

Deno.test("the command line prints a contract's flags, and refuses those that the rules do not allow", async () => {
  await using repo = await office({
    effects: EFFECTS,
    inputs: { "src/cart/**": ["reports/2024-01.csv"] },
    inert: ["reports/2024-0[23].csv"],
  });
  await repo.declare({
    context: [{ kind: "cone", module: "src/cart" }],
    postconditions: [{ kind: "file", path: "out/a.md" }],
  });
  const narrow = await repo.cli(["permit", "--contract", "job"]);
  assert.equal(
    narrow.stdout.split("\n")[0],
    "--allow-read=reports/2024-01.csv,src/cart/total.ts,src/money/round.ts --allow-write=out/a.md",
  );
  assert.equal(narrow.code, 0);
  const whole = await repo.cli(["permit", "--", "deno", "run", "-R=src/cart", "-W=out", "tool.ts", "--allow-net"]);
  assert.equal(whole.stdout, "ALLOWED  all of it is allowed (project, output)\n");
  const broad = await repo.cli(["permit", "--", "--allow-write=out --allow-write=src"]);
  assert.deepEqual([broad.code, /^DENIED {2}--allow-write=src: no rule allows write src/.test(broad.stdout)], [
    1,
    true,
  ]);
});
