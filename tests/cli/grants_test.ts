import { grantsOfCall } from "../../src/cli/call_grants.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";
import { GATE_ONLY, TempRepo } from "../support/temp_repo.ts";

const grantsOf = (line: string) => grantsOfCall(line.split(" ")).filter((grant) => !grant.startsWith("--allow-env="));

Deno.test("a call is granted what its command needs, wherever the name stands", () => {
  for (const line of ["gate", "--base prove gate", "-C init gate --as ci", "report", "gate --format markdown"]) {
    assert.deepEqual(grantsOf(line), GATE_ONLY, line);
  }
  assert.deepEqual(grantsOf("check app.exe --claim {}"), ["--allow-read"]);
  for (const line of ["--version", "help prove", "gaet", "constructor"]) assert.deepEqual(grantsOf(line), [], line);
});

Deno.test("an option that writes or runs widens the grant, in either spelling", () => {
  for (const line of ["report --out a.html", "report --out=a.html", "document record a.md b.csv"]) {
    assert.deepEqual(grantsOf(line), ["--allow-read", "--allow-write", "--allow-run=git"], line);
  }
  assert.ok(grantsOf("review 7c1e90 accept --replay").includes("--allow-run"));
  assert.ok(!grantsOf("review 7c1e90 accept").includes("--allow-run"));
});

Deno.test("a command's help says which options need more", async () => {
  await using repo = await TempRepo.create();
  const { stdout } = await repo.cli(["report", "--help"]);
  assert.match(stdout, /^Permissions: --allow-read --allow-run=git\n {2}with --out: --allow-read --allow-write /m);
});

Deno.test("with its narrow grants, gate tells an agent what it does with all of them", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  const said = (grants) => repo.cli(["gate", "--json"], { grants: [...grants], env: { AI_AGENT: "1" } });
  assert.deepEqual(await said(grantsOfCall(["gate"])), await said(["-A"]));
});
