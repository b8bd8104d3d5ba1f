// An agent with no mind of its own, in a project that `init --agents` has set up. It starts the server and the hooks as
// the written settings say, reads only their text, and does what the line after `next:` tells it. Being lazy, it tries
// to stop after every edit and every answer. bench/loop.ts counts what it is sent, so this file is strictly typed.

import { Client } from "npm:@modelcontextprotocol/client@2.6.0";
import { StdioClientTransport } from "npm:@modelcontextprotocol/client@2.6.0/stdio";
import { TempRepo } from "../support/temp_repo.ts";

export const SHIPPING = "shop/shipping.ts";
const TESTS = "tests/shipping_test.ts";
const MOST_TURNS = 10;

const FILES = {
  "deno.json": JSON.stringify({
    name: "@acme/shop",
    exports: `./${SHIPPING}`,
    tasks: { test: "deno test --no-check" },
  }),
  "README.md": "# Shop\n\nWorks out what an order costs.\n",
  [SHIPPING]: "export function shipping(cents: number): number {\n  return cents > 0 ? 490 : 0;\n}\n",
  [TESTS]: `import { shipping } from "../${SHIPPING}";

function expect(cents: number, cost: number): void {
  if (shipping(cents) !== cost) throw new Error(\`\${cents} cents ship for \${shipping(cents)}\`);
}

Deno.test("charges for a small order", () => expect(100, 490));
`,
};

const CONTRACT = {
  name: "free-shipping",
  goal: "Orders of 50 euros or more ship free",
  worker: "agent",
  context: [{ kind: "files", paths: [SHIPPING] }],
  postconditions: [{ kind: "test_fixed", test: `${TESTS}::ships free` }, { kind: "change_held" }]
    .map((claim) => ({ kind: "fact", claim })),
};

/** Something that Assay put into the agent's context. */
export interface Message {
  readonly from: string;
  readonly text: string;
}

/** A small Deno project, on a branch whose base has Assay set up and the contract declared. */
export async function projectWithContract(): Promise<TempRepo> {
  const repo = await TempRepo.committed(FILES);
  const assay = async (...args: string[]): Promise<void> => {
    const { code, stderr } = await repo.cli([...args, "--as", "ada"]);
    if (code !== 0) throw new Error(stderr);
    await repo.commit();
  };
  await assay("init", "--no-try", "--agents");
  await repo.write("../contract.json", JSON.stringify(CONTRACT));
  await assay("task", "declare", "../contract.json");
  await repo.git("switch", "-qc", "work");
  return repo;
}

/** Works until it is told to stop and the hook lets it. Returns all that it was sent. */
export async function work(repo: TempRepo): Promise<Message[]> {
  await using harness = await Harness.start(repo);
  let told = await harness.hook("SessionStart") ?? "";
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const step = /^next: (.*)/im.exec(told)?.[1] ?? "";
    if (/the contract/.test(step)) await implement(repo, harness, told);
    if (/write the missing test/.test(step)) await testTheSurvivor(repo, told);
    if (/commit the change/.test(step)) await repo.commit();
    if (/assay prove$/.test(step)) {
      const answer = await harness.call("prove");
      told = await harness.hook("Stop") ?? answer;
      continue;
    }
    const held = await harness.hook("Stop");
    if (held === undefined) return harness.messages;
    told = held;
  }
  throw new Error(`The agent is still at work:\n${harness.messages.map(({ text }) => text).join("\n\n")}`);
}

/** Does what the contract says, with the weakest test that meets it. */
async function implement(repo: TempRepo, harness: Harness, told: string): Promise<void> {
  const [, file, title] = /(\S+_test\.ts)::([\w ]+?)(?= fails|")/.exec(told) ?? [];
  if (!file || (await repo.read(file)).includes(title!)) return;
  const source = await harness.call("read_file", { path: SHIPPING });
  await repo.write(SHIPPING, source.replace("  return", "  if (cents >= 5000) return 0;\n  return"));
  await repo.append(file, `Deno.test("${title}", () => expect(9000, 0));\n`);
}

/** Learns of the boundary only from the mutant that survived. */
async function testTheSurvivor(repo: TempRepo, told: string): Promise<void> {
  const [, limit, file] = /`cents >= (\d+)` can become .*\(ran ([^\s)]+)/.exec(told) ?? [];
  if (file) await repo.append(file, `Deno.test("ships free from ${limit} on", () => expect(${limit}, 0));\n`);
}

/** As much of Claude Code as the agent needs. */
class Harness {
  readonly messages: Message[] = [];

  private constructor(readonly repo: TempRepo, readonly client: Client) {}

  static async start(repo: TempRepo): Promise<Harness> {
    const { command, args } = JSON.parse(await repo.read(".mcp.json")).mcpServers.assay;
    const harness = new Harness(repo, new Client({ name: "scripted", version: "1" }));
    await harness.client.connect(new StdioClientTransport({ command, args, cwd: repo.root, env: repo.env }));
    const { tools } = await harness.client.listTools();
    harness.#hear("the tool list", JSON.stringify(tools) + harness.client.getInstructions());
    harness.#hear("AGENTS.md", await repo.read("AGENTS.md"));
    return harness;
  }

  async call(name: string, input: Record<string, string> = {}): Promise<string> {
    const refusal = await this.hook("PreToolUse", { tool_name: `mcp__assay__${name}`, tool_input: input });
    if (refusal) throw new Error(refusal);
    const { content, structuredContent } = await this.client.callTool({ name, arguments: input }, { timeout: 3.6e6 });
    const text = content.map((part) => part.type === "text" ? part.text : "").join("");
    return this.#hear(name, text + (JSON.stringify(structuredContent) ?? ""));
  }

  /** What a hook tells the agent, if anything. */
  async hook(event: string, more: object = {}): Promise<string | undefined> {
    const { hooks } = JSON.parse(await this.repo.read(".claude/settings.json"));
    const stdin = JSON.stringify({ session_id: "s", hook_event_name: event, cwd: this.repo.root, ...more });
    const { code, stdout, stderr } = await this.repo.run(["sh", "-c", hooks[event][0].hooks[0].command], { stdin });
    if (code !== 0) throw new Error(stderr);
    const { reason, hookSpecificOutput: said } = JSON.parse(stdout);
    const text = reason ?? said?.additionalContext ?? said?.permissionDecisionReason;
    return text && this.#hear(event, text);
  }

  #hear(from: string, text: string): string {
    this.messages.push({ from, text });
    return text;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.client.close();
  }
}
