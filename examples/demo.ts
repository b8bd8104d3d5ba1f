// Takes one change through the gate, for real, on a small project in a temporary folder.

import { dirname, join } from "../src/host/libraries/os_path.ts";

const PROJECT: Record<string, string> = {
  "deno.json": "{}\n",
  "cart/total.ts": `export function total(prices: number[]): number {
  const cents = prices.reduce((sum, price) => sum + price, 0);
  return cents + 499;
}
`,
  "cart/total_test.ts": `import { total } from "./total.ts";

function expect(actual: number, wanted: number): void {
  if (actual !== wanted) throw new Error(\`\${actual} is not \${wanted}\`);
}

Deno.test("adds shipping", () => expect(total([1000, 500]), 1999));
`,
  "mail/greet.ts": "export const greet = (name: string): string => `Hello ${name}`;\n",
  "mail/greet_test.ts": `import { greet } from "./greet.ts";

Deno.test("greets by name", () => {
  if (greet("Bo") !== "Hello Bo") throw new Error("the greeting is off");
});
`,
};

const CLI = import.meta.resolve("../cli.ts");
const scratch = await Deno.makeTempDir({ prefix: "assay-demo-" });
const shop = join(scratch, "shop");
const env = {
  ASSAY_HOME: join(scratch, "keys"),
  GIT_CONFIG_GLOBAL: join(scratch, "gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
};

function tell(text: string): void {
  console.log(`\n%c# ${text}`, "font-weight: bold");
}

async function run(program: string, args: string[], expected = 0): Promise<void> {
  const { code } = await new Deno.Command(program, { args, cwd: shop, env }).spawn().status;
  if (code !== expected) throw new Error(`${args.join(" ")} ended with ${code}, not ${expected}`);
}

function git(...args: string[]): Promise<void> {
  return run("git", ["-c", "user.name=Ada", "-c", "user.email=ada@example.test", ...args]);
}

function assay(args: string[], exit = 0): Promise<void> {
  console.log(`%c$ assay ${args.join(" ")}`, "color: cyan");
  // A CI job has none of Ada's keys.
  env.ASSAY_HOME = join(scratch, args[0] === "ci" ? "no-keys" : "keys");
  return run(Deno.execPath(), ["run", "--quiet", "--no-config", "--no-lock", "-A", CLI, ...args], exit);
}

async function commit(message: string): Promise<void> {
  await git("add", "-A");
  await git("commit", "--quiet", "-m", message);
}

function edit(path: string, old: string, replacement: string): Promise<void> {
  return Deno.writeTextFile(join(shop, path), PROJECT[path]!.replace(old, replacement));
}

function addTest(title: string, body: string): Promise<void> {
  return Deno.writeTextFile(join(shop, "cart/total_test.ts"), `Deno.test("${title}", () => ${body});\n`, {
    append: true,
  });
}

try {
  for (const [path, text] of Object.entries(PROJECT)) {
    await Deno.mkdir(dirname(join(shop, path)), { recursive: true });
    await Deno.writeTextFile(join(shop, path), text);
  }
  await git("init", "--quiet", "--initial-branch=main");

  tell("A small shop. Ada sets Assay up, and commits the policy to main.");
  await assay(["init", "--no-try", "--as", "ada"]);
  await commit("Start the shop");

  tell("On a branch, her agent makes shipping free from 50 euros. It adds a test, and the test passes.");
  await git("switch", "--quiet", "--create", "free-shipping");
  await edit("cart/total.ts", "  return cents + 499;", "  if (cents >= 5000) return cents;\n  return cents + 499;");
  await addTest("ships a large order free", "expect(total([9000]), 9000)");
  await commit("Ship large orders free");

  tell("CI runs the checks, then breaks the new line on purpose. No test notices, so Ada would have to look at it.");
  await assay(["ci"], 1);

  tell("The agent writes the test that was missing.");
  await addTest("ships free from exactly 50 euros", "expect(total([5000]), 5000)");
  await commit("Test the threshold");

  tell("Now the tests hold the change, and it passes with nobody.");
  await assay(["ci"]);
} finally {
  await Deno.remove(scratch, { recursive: true });
}
