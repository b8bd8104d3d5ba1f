// Takes one change through the gate, for real, on a small project in a temporary folder.

import { dirname, join } from "../src/host/libraries/os_path.ts";

const PROJECT: Record<string, string> = {
  "deno.json": "{}\n",
  "money/round.ts": "export const round = (euros: number): number => Math.round(euros * 100) / 100;\n",
  "cart/total.ts": `import { round } from "../money/round.ts";

export const total = (prices: number[]): number => round(prices.reduce((sum, price) => sum + price));
`,
  "cart/total_test.ts": `import { total } from "./total.ts";

Deno.test("adds up to whole cents", () => {
  if (total([0.1, 0.2]) !== 0.3) throw new Error("the total is off");
});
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

async function run(program: string, args: string[], cwd: string, expected = 0): Promise<void> {
  const { code } = await new Deno.Command(program, { args, cwd, env }).spawn().status;
  if (code !== expected) throw new Error(`${args.join(" ")} ended with ${code}, not ${expected}`);
}

function git(...args: string[]): Promise<void> {
  return run("git", ["-c", "user.name=Ada", "-c", "user.email=ada@example.test", ...args], shop);
}

function assay(args: string[], { exit = 0, cwd = shop, grants = ["-A"] } = {}): Promise<void> {
  console.log(`%c$ assay ${args.map((arg) => arg.includes(" ") ? `"${arg}"` : arg).join(" ")}`, "color: cyan");
  return run(Deno.execPath(), ["run", "--quiet", "--no-config", "--no-lock", ...grants, CLI, ...args], cwd, exit);
}

async function commit(message: string): Promise<void> {
  await git("add", "-A");
  await git("commit", "--quiet", "-m", message);
}

function edit(path: string, old: string, replacement: string): Promise<void> {
  return Deno.writeTextFile(join(shop, path), PROJECT[path]!.replace(old, replacement));
}

try {
  for (const [path, text] of Object.entries(PROJECT)) {
    await Deno.mkdir(dirname(join(shop, path)), { recursive: true });
    await Deno.writeTextFile(join(shop, path), text);
  }
  await git("init", "--quiet", "--initial-branch=main");

  tell("A small shop. Ada sets Assay up, and commits the policy to main.");
  await assay(["init", "--as", "ada"]);
  await commit("Start the shop");

  tell("On a branch, her agent makes the cart's total work for an empty cart. What does that owe?");
  await git("switch", "--quiet", "--create", "empty-cart");
  await edit("cart/total.ts", "sum + price)", "sum + price, 0)");
  await assay(["gate"], { exit: 1 });

  tell("The agent runs what is owed, which leaves out the mail's tests, and signs what it saw.");
  await assay(["prove", "--as", "agent"]);

  tell("Somebody else must accept that.");
  await assay(["review", "pending", "accept", "--reason", "read the diff", "--as", "ada"]);
  await commit("Total an empty cart");

  tell("CI has a fresh clone, no keys, and leave only to read files and run git.");
  await git("clone", "--quiet", ".", "../ci");
  const narrow = ["--allow-read", "--allow-run=git"];
  await assay(["gate", "--base", "origin/main"], { cwd: join(scratch, "ci"), grants: narrow });

  tell("Now the agent edits a file that the cart depends on. The evidence no longer holds.");
  await edit("money/round.ts", "Math.round", "Math.floor");
  await assay(["gate"], { exit: 1 });
} finally {
  await Deno.remove(scratch, { recursive: true });
}
