import type { ToolResult } from "../host/libraries/mcp.ts";
import { AssayError, isRecord, messageOf } from "../host/mod.ts";
import { safe } from "../render/style.ts";
import type { Answer } from "./tool.ts";

/** A result goes into a model's context, where a list of thousands of files would crowd out the work. */
const MOST_ITEMS = 200;

/** An answer as a tool's result. Long lists are cut short, and `cutShort` has the whole length of each. */
export function resultOf({ json, text }: Answer): ToolResult {
  const cutShort: Record<string, number> = {};
  const cut = (value: unknown, path: string): unknown => {
    // A receipt's claims are covered by its hash.
    if (path.endsWith(".receipt")) return value;
    if (Array.isArray(value)) {
      if (value.length > MOST_ITEMS) cutShort[path.slice(1)] = value.length;
      return value.slice(0, MOST_ITEMS).map((item, at) => cut(item, `${path}[${at}]`));
    }
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, cut(member, `${path}.${key}`)]));
  };
  const data = cut(json, "") as object;
  return {
    content: [{ type: "text", text }],
    structuredContent: Object.keys(cutShort).length > 0 ? { ...data, cutShort } : data,
  };
}

/** An answer's text alone. Some clients show a model the data too, or in its place, and it is many times as long. */
export function textResultOf({ text }: Answer): ToolResult {
  return { content: [{ type: "text", text }] };
}

/** Anything that was thrown, as a result that the model can act on. */
export function errorResult(thrown: unknown): ToolResult {
  const error = messageOf(thrown);
  const hint = thrown instanceof AssayError ? thrown.hint : "run the same command in a terminal, which says more";
  return { content: [{ type: "text", text: `error: ${safe(error)}\nhint: ${safe(hint)}` }], isError: true };
}
