// A model that follows a script, served on loopback in Anthropic's format and in OpenAI's.

/** A call of a tool. Text ends the model's turn. */
export type Move = string | { tool: string; input: object | string; namespace?: string };

/** Serves the moves in turn, and then says "done" for as long as it is asked. Use it with `await using`. */
export function scriptedModel(moves: Move[]) {
  /** What the harness sent before each move: all of the conversation so far. */
  const heard = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const format = request.method === "POST" && FORMATS[new URL(request.url).pathname];
    if (!format) return new Response(null, { status: 404 });
    const body = await request.json();
    const move = moves[heard.length] ?? "done";
    heard.push(body);
    const events = format(move, `call_${heard.length}`);
    const stream = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
    return new Response(stream, { headers: { "content-type": "text/event-stream" } });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, heard, [Symbol.asyncDispose]: () => server.shutdown() };
}

const USAGE = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

const FORMATS = {
  "/v1/messages"(move: Move, id: string) {
    const [block, delta, stop_reason] = typeof move === "string"
      ? [{ type: "text", text: "" }, { type: "text_delta", text: move }, "end_turn"]
      : [
        { type: "tool_use", id, name: move.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(move.input) },
        "tool_use",
      ];
    return [
      { type: "message_start", message: { id, type: "message", role: "assistant", content: [], usage: USAGE } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: USAGE },
      { type: "message_stop" },
    ];
  },

  "/v1/responses"(move: Move, call_id: string) {
    const item = typeof move === "string"
      ? { type: "message", role: "assistant", content: [{ type: "output_text", text: move }] }
      : typeof move.input === "string"
      ? { type: "custom_tool_call", call_id, name: move.tool, input: move.input }
      : {
        type: "function_call",
        call_id,
        name: move.tool,
        namespace: move.namespace,
        arguments: JSON.stringify(move.input),
      };
    return [
      { type: "response.created", response: { id: call_id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: call_id, usage: USAGE } },
    ];
  },
};
