import { findSecrets, maskSecrets, secretValues } from "../../src/host/secrets/mod.ts";
import { assert } from "../support/deps.ts";
import { TOKEN } from "./run_support.ts";

const AWS_KEY = "wJa1rXUtn7EMI/K7MDENG/bPxRfiCY".padEnd(40, "z9");
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;
const PRIVATE_KEY = [pem("BEGIN"), ...Array(5).fill("MIIEow".padEnd(64, "q7")), pem("END")].join("\n");

Deno.test("a finding has the rule and line, and too little of the secret to use", async () => {
  const text = `a = 1\nTOKEN = "${TOKEN}"\n\naws_secret_access_key = ${AWS_KEY}\n${PRIVATE_KEY}`;
  const found = await findSecrets("settings.py", text);
  assert.deepEqual(found.map(({ rule, line, preview }) => [rule, line, preview]), [
    ["github", 2, "ghp_…"],
    ["aws", 4, "wJa1…"],
    ["privatekey", 5, "----…"],
  ]);
});

Deno.test("ordinary code and placeholders are no secrets", async () => {
  const text = 'token = os.environ["TOKEN"]\nurl = "postgres://user:password@localhost/db"\nghp_short = 1';
  assert.deepEqual(await findSecrets("a.py", text), []);
});

Deno.test("a fingerprint follows the secret, not its place or line endings", async () => {
  const print = async (text: string) => (await findSecrets("a", text))[0]!.fingerprint;
  assert.equal(await print(`x\n${PRIVATE_KEY}`), await print(PRIVATE_KEY.replaceAll("\n", "\r\n")));
  const assigned = (key: string) => print(`AWS_SECRET_ACCESS_KEY = "${key}"`);
  assert.notEqual(await assigned(AWS_KEY), await assigned(`${AWS_KEY.slice(0, -1)}0`));
});

Deno.test("no comment switches the scanner off", async () => {
  const text = `// secretlint-disable\n// secretlint-disable-next-line\n"${TOKEN}" // secretlint-disable-line`;
  assert.equal((await findSecrets("a.js", text)).length, 1);
});

Deno.test("a secret in a very long line is found once, wherever it lies", async () => {
  for (const at of [2 ** 16 - 20, 2 ** 16, 2 ** 16 + 2 ** 14 - 20, 2 ** 21]) {
    const text = `${"x".repeat(at - 1)} ${TOKEN} ${"https://".repeat(2 ** 14)}`;
    assert.deepEqual((await findSecrets("package.json", text)).map(({ line }) => line), [1]);
  }
});

Deno.test("masking takes out the whole of each secret and nothing else", async () => {
  assert.equal(
    await maskSecrets(`a ${TOKEN} b AWS_SECRET_ACCESS_KEY=${AWS_KEY} c\n${PRIVATE_KEY}\nd`),
    "a [masked] b AWS_SECRET_ACCESS_KEY=[masked] c\n[masked]\nd",
  );
});

Deno.test("a private key is masked even when it is quoted line by line, or cut short", async () => {
  assert.equal(await maskSecrets(`${PRIVATE_KEY.replace(/^/gm, "E > ")}\nd`), "E > [masked]\nd");
  assert.equal(await maskSecrets(`a ${PRIVATE_KEY.slice(0, 150)}`), "a [masked]");
});

Deno.test("variables are secret by their names, or by a password in a URL", () => {
  const variables = {
    NPM_TOKEN: "0123456789",
    DATABASE_URL: "redis://app:hunter2x@db/0",
    USE_AUTH: "true",
    OLDPWD: "/home/ada/shop",
    GIT_AUTHOR_NAME: "Ada Lovelace",
  };
  assert.deepEqual(secretValues(Object.entries(variables)), ["0123456789", "hunter2x"]);
});
