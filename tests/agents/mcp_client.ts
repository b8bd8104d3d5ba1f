// The official MCP client, talking to `assay mcp` as `init` would start it.

import { Client } from "npm:@modelcontextprotocol/client@2.6.0";
import { StdioClientTransport } from "npm:@modelcontextprotocol/client@2.6.0/stdio";
import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { PROJECT, type TempRepo } from "../support/temp_repo.ts";

const GRANTS = ["--allow-read", "--allow-write", "--allow-env", "--allow-run"];
export const SERVE = ["run", "-q", "--no-config", "--no-lock", ...GRANTS, join(PROJECT, "cli.ts"), "mcp"];

export async function connect(repo: TempRepo, args: string[] = [], env = {}) {
  const client = new Client({ name: "test", version: "1" });
  const server = { command: Deno.execPath(), args: [...SERVE, ...args], cwd: repo.root, env: { ...repo.env, ...env } };
  await client.connect(new StdioClientTransport(server));
  return {
    client,
    async call(name: string, input = {}, options = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, options);
      assert.ok(!isError && content[0].text, content[0].text);
      return structuredContent;
    },
    /** All that a model would be shown, from a server that answers in text alone. */
    async ask(name: string, input = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, {
        timeout: 3.6e6,
      });
      assert.deepEqual([!isError, content.length, structuredContent], [true, 1, undefined], content[0].text);
      return content[0].text;
    },
    async refuses(name: string, input: object, message: RegExp) {
      const { isError, content } = await client.callTool({ name, arguments: input });
      assert.match(content[0].text, message);
      assert.ok(isError);
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
