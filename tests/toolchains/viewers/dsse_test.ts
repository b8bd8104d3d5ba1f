import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import { MAIL_TESTS, shop } from "../../support/shop.ts";
import { TOOLS } from "./tools.ts";

Deno.test("securesystemslib verifies the envelopes, and in-toto's own classes read the statements", async () => {
  await using repo = await shop();
  await repo.append(MAIL_TESTS, 'Deno.test("grüßt 🙂", () => {});\n');
  await repo.prove();
  const { stdout: bundle } = await repo.cli(["export", "--as", "agent"]);

  const { identities } = JSON.parse(await repo.read("assay.json"));
  const { stdout: described } = await repo.run(["ssh-keygen", "-lf", "-"], { stdin: identities.agent.key });
  const script = [join(TOOLS, "venv/bin/python"), join(import.meta.dirname!, "verify_envelopes.py")];
  const verify = (stdin: string, key: string) => repo.run([...script, key, described.split(" ")[1]], { stdin });

  const { code, stdout, stderr } = await verify(bundle, identities.agent.key);
  assert.equal(code, 0, stderr);
  const { result, passedTests } = JSON.parse(stdout);
  assert.equal(result, "PASSED");
  assert.ok(passedTests.includes(`${MAIL_TESTS}::grüßt 🙂`));

  const envelope = JSON.parse(bundle);
  const altered = JSON.stringify({ ...envelope, payload: btoa(atob(envelope.payload).replace("PASSED", "FAILED")) });
  assert.match((await verify(altered, identities.agent.key)).stderr, /VerificationError/);
  assert.match((await verify(bundle, identities.critic.key)).stderr, /VerificationError/);
});
