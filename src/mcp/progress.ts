import type { McpRequest } from "../host/libraries/mcp.ts";
import type { RunOptions } from "../prove/io/mod.ts";
import { holdingLine, startLine } from "../render/runs.ts";
import { PLAIN } from "../render/style.ts";

/** A client gives up on a call that it hears nothing of, and a check may be silent for long. */
const HEARTBEAT_MS = 2000;

/** Tells a client of each run as it starts and while it lasts, and ends it if the client cancels. Use it with `using`. */
export function reportProgress(request: McpRequest): RunOptions & Disposable {
  const progressToken = request._meta?.progressToken;
  let [progress, message] = [0, "reading the change"];
  const report = (): void => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    request.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(report, HEARTBEAT_MS);
  return {
    signal: request.signal,
    onStart(start) {
      message = startLine(start, PLAIN);
      report();
    },
    onHolding(step) {
      message = holdingLine(step, PLAIN);
      report();
    },
    [Symbol.dispose]: () => clearInterval(heartbeat),
  };
}
