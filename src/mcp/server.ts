// Assay's tools over the Model Context Protocol, on standard input and output.

import type { HookOptions } from "../agents/mod.ts";
import { toJsonSchema } from "../host/libraries/json_schema.ts";
import { loadMcpSdk, type McpRequest, type ToolResult } from "../host/libraries/mcp.ts";
import { VERSION } from "../host/mod.ts";
import { complainAbout, conform } from "../host/parsing/mod.ts";
import { Connection } from "./connection.ts";
import { reportProgress } from "./progress.ts";
import { errorResult, resultOf, textResultOf } from "./result.ts";
import type { Tool } from "./tool.ts";
import { toolsNamed } from "./tools.ts";
import { LineTransport } from "./transport.ts";

/** What to serve. */
export interface ServerOptions extends HookOptions {
  /** Tools and sets of them, such as "core,review". They answer in text alone. By default all, with data as well. */
  readonly tools?: string;
}

/** Serves until the client leaves or the signal fires, and then until the runs under way have been ended. */
export async function serve({ tools: chosen, ...options }: ServerOptions, signal?: AbortSignal): Promise<void> {
  const tools = toolsNamed(chosen ?? "all");
  const resultFor = chosen === undefined ? resultOf : textResultOf;
  const [connection, sdk] = await Promise.all([Connection.open(options), loadMcpSdk()]);
  const transport = new LineTransport(Deno.stdin.readable, Deno.stdout.writable, sdk);
  signal?.addEventListener("abort", () => transport.close());

  // Checks share one working tree, so they take turns. Any other call is answered meanwhile.
  let runs: Promise<unknown> = Promise.resolve();
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> => {
    const done = runs.then(work);
    runs = done.catch(() => {});
    return done;
  };
  const answer = async (name: string, tool: Tool, input: unknown, request: McpRequest): Promise<ToolResult> => {
    using progress = reportProgress(request);
    const call = async (): Promise<ToolResult> => {
      request.signal.throwIfAborted();
      return resultFor(await tool.call(conform(tool.schema, input, complainAbout(name)), connection, progress));
    };
    return await (tool.access === "runs" ? inTurn(call) : call()).catch(errorResult);
  };

  sdk.serveStdio(() => {
    const server = new sdk.McpServer({ name: "assay", version: VERSION }, {
      instructions: instructionsFor(connection),
    });
    for (const [name, tool] of tools) {
      server.registerTool(name, listingOf(tool), (input, { mcpReq }) => answer(name, tool, input, mcpReq));
    }
    return server;
  }, { transport });
  await transport.closed;
  await runs;
}

function listingOf(
  { description, access, schema }: Tool,
): { description: string; inputSchema: object; annotations: object } {
  // The input is checked by `conform`, whose errors name the key and suggest the nearest.
  const standard = {
    version: 1,
    vendor: "assay",
    validate: (value: unknown) => ({ value }),
    jsonSchema: { input: () => toJsonSchema(schema, { target: "draft-2020-12" }) },
  };
  const annotations = { readOnlyHint: access === "reads", destructiveHint: false, openWorldHint: access === "runs" };
  return { description, inputSchema: { "~standard": standard }, annotations };
}

function instructionsFor({ name }: Connection): string {
  return "Assay gates this repository's merges on fresh, signed evidence. Start with get_brief. After your last edit " +
    "call prove, and do what its `next:` says. If the checks cannot pass honestly, call give_up. Paths start at the " +
    "project's root. Where a result names an `assay` command, use the tool of that name. " +
    (name ? `Everything is signed as ${name}.` : "This server has no key, so it signs nothing.");
}
