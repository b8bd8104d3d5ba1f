// The official MCP SDK. Deno fetches every import that it can see, dynamic ones too, before any command starts, so
// the specifier is a value that it cannot follow: only `assay mcp` pays for the SDK. The release leaves it unbundled.
// An `import type` would be seen as well, so the little that Assay uses is declared here, and tested with the real client.

/** The SDK's specifier. */
export const MCP_SDK = "npm:@modelcontextprotocol/server@2.6.0";

/** A JSON-RPC request, notification or response. */
export interface Message {
  readonly id?: string | number;
  readonly method?: string;
}

/** Carries messages between the SDK and a client. */
export interface Transport {
  start(): Promise<void>;
  send(message: Message): Promise<void>;
  close(): Promise<void>;
  onmessage?: (message: Message) => void;
  onclose?: () => void;
}

/** The request that a tool is answering. */
export interface McpRequest {
  readonly signal: AbortSignal;
  readonly _meta?: { readonly progressToken?: string | number };
  notify(notification: { method: string; params: object }): Promise<void>;
}

/** What a tool answers. */
export interface ToolResult {
  readonly content: readonly { readonly type: "text"; readonly text: string }[];
  readonly structuredContent?: object;
  readonly isError?: boolean;
}

/** The SDK's server. */
export interface McpServer {
  registerTool(
    name: string,
    config: { description: string; inputSchema: object; annotations: object },
    call: (input: unknown, context: { mcpReq: McpRequest }) => Promise<ToolResult>,
  ): void;
}

/** The part of the SDK that Assay uses. */
export interface McpSdk {
  readonly McpServer: new (info: { name: string; version: string }, options: { instructions: string }) => McpServer;
  /** Throws if the line is no JSON-RPC message. */
  deserializeMessage(line: string): Message;
  serveStdio(server: () => McpServer, options: { transport: Transport; onerror?: (error: Error) => void }): unknown;
}

/** Fetches the SDK if need be, and loads it. */
export async function loadMcpSdk(): Promise<McpSdk> {
  const [core, stdio] = [await import(MCP_SDK), await import(`${MCP_SDK}/stdio`)];
  return { ...core, ...stdio };
}
