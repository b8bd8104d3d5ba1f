// Who signs when an agent runs a command in a person's account, and whether the command says so.

import { declareTask } from "../../mod.ts";
import { keyFile } from "../../src/ledger/io/keyring.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";

const AGENT = { CODEX_THREAD_ID: "1" };
const PERSON = /owner|--as|ASSAY_|keys/;

/** The shop, with a change that needs a person, and only these keys on the machine. */
async function desk(...kept: string[]) {
  const repo = await shop();
  await repo.editPolicy(({ identities }) => {
    for (const name of Object.keys(identities)) if (!kept.includes(name)) delete identities[name];
  });
  await repo.merge();
  await repo.editPolicy((policy) => policy.inert = ["notes"]);
  return repo;
}

Deno.test("under each harness's mark, approve signs nothing and points to no key", async () => {
  await using repo = await desk("agent", "owner");
  for (const mark of ["CLAUDECODE", "CODEX_THREAD_ID", "CURSOR_AGENT", "AI_AGENT"]) {
    const { code, stderr } = await repo.cli(["approve", "--reason", "fine"], { env: { [mark]: "1" } });
    assert.equal(code, 1);
    assert.match(stderr, new RegExp(`${mark} is set.*only a human.*\nhint: stop, and tell a person`));
    assert.doesNotMatch(stderr, PERSON);
  }
  assert.deepEqual(await repo.ledgerFiles(), []);

  const { stdout, stderr } = await repo.cli(["approve", "--reason", "fine"]);
  assert.deepEqual([stdout.split(" ")[0], stderr], ["APPROVED", "signed as owner (human)\n"]);
});

Deno.test("an agent does not sign as the person whose name or key it inherits", async () => {
  await using repo = await desk("agent", "owner");
  const { key } = JSON.parse(await repo.read("assay.json")).identities.owner;
  const signer = async (env: object, ...more: string[]) =>
    JSON.parse((await repo.cli(["note", "hello", "--json", ...more], { env })).stdout).signedBy.name;
  for (const inherited of [{ ASSAY_AS: "owner" }, { ASSAY_KEY: keyFile(repo.home, key, "pem") }]) {
    assert.deepEqual([await signer(inherited), await signer({ ...inherited, ...AGENT })], ["owner", "agent"]);
  }
  assert.equal(await signer(AGENT, "--as", "owner"), "owner");
  const { stderr } = await repo.cli(["note", "hello", "--as", "ownr"], { env: AGENT });
  assert.doesNotMatch(stderr, /owner/);
});

Deno.test("with only a person's and a runner's keys, an agent signs nothing and is not held for it", async () => {
  await using repo = await desk("owner", "robot");
  await repo.append(MAIL);
  const env = { ...AGENT, ASSAY_AS: "owner" };
  for (const command of [["prove"], ["review", "pending", "accept", "--reason", "fine"]]) {
    const { code, stderr } = await repo.cli(command, { env });
    assert.deepEqual([code, /An agent runs this command/.test(stderr), PERSON.test(stderr)], [1, true, false], stderr);
  }
  assert.deepEqual(await repo.ledgerFiles(), []);
  assert.doesNotMatch((await repo.cli(["gate"], { env })).stdout, /assay approve|--as/);
  assert.equal(
    (await repo.cli(["note", "hi"], { env: { ...AGENT, ASSAY_AS: "robot" } })).stderr,
    "signed as robot (runner)\n",
  );
});

Deno.test("no step of a task takes an agent to a person's key", async () => {
  await using repo = await shop();
  const terms = { goal: "Do it", postconditions: [{ kind: "exists", paths: [MAIL] }] };
  await declareTask({ ...terms, name: "theirs", worker: "owner" }, repo.as("critic"));
  await declareTask({ ...terms, name: "ours", worker: "agent", approvals: ["owner"] }, repo.as("critic"));
  const steps = {
    "submit theirs": /hint: leave it to owner/,
    "verify ours --as agent": /hint: leave it to a reviewer/,
    "verify ours": /next: ask owner to run assay task approve ours$/m,
    "approve ours": /does not ask for an approval by critic/,
  };
  for (const [step, answer] of Object.entries(steps)) {
    const { code, stdout, stderr } = await repo.cli(["task", ...step.split(" ")], { env: AGENT });
    assert.match(stdout + stderr, answer);
    assert.deepEqual([code, /--as|signed as owner/.test(stdout + stderr)], [1, false]);
  }
});

Deno.test("every command that signs says who did, and no other does", async () => {
  await using repo = await shop({ files: { "job.json": '{"name": "job", "goal": "Do it", "worker": "agent"}' } });
  await repo.append(MAIL);
  const signs = async (name: string | undefined, ...args: string[]) => {
    const { stdout, stderr } = await repo.cli(["--json", ...args]);
    const json = JSON.parse(stdout);
    assert.deepEqual([json.signedBy?.name, /^signed as (\w+)/m.exec(stderr)?.[1]], [name, name], stdout + stderr);
    return json;
  };
  const { runs: [{ claim }] } = await signs("agent", "prove");
  await signs(undefined, "prove");
  await signs("critic", "review", claim, "counter", "--reason", "why?");
  await signs("agent", "respond", claim, "contest", "--reason", "because");
  await signs("robot", "replay", claim, "--as", "robot");
  await signs("agent", "attest", "lint-clean", "--subject", "shop/mail", "--", "deno", "--version");
  await signs("agent", "check", "README.md", "--claim", '{"kind": "text_contains", "text": "Shop"}', "--record");
  await signs("owner", "task", "declare", "job.json");
  await signs("agent", "export");
  await signs("agent", "give-up", "--reason", "too hard");
});
