import { join, resolve } from "../../../host/libraries/os_path.ts";
import { isRecord } from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import { LOG, type Recorder } from "./recorder.ts";

const VARIABLE = "DENO_AUDIT_PERMISSIONS";

/** Deno empties the log when it starts, so each process names another for those that it may start. */
const NEW_LOG =
  `if (globalThis.Deno?.permissions.querySync({ name: "env", variable: "${VARIABLE}" }).state === "granted") {
  const log = Deno.env.get("${VARIABLE}");
  if (log) Deno.env.set("${VARIABLE}", log + "-" + Deno.pid);
}
`;

/** Deno's log of the permissions that it checks: every read and computed import. Plain imports need no permission. */
export const deno: Recorder = {
  instrument: ({ env, folder }) => ({
    env: {
      [VARIABLE]: join(folder, LOG),
      NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "new_log.cjs"))} ${env.NODE_OPTIONS ?? ""}`.trim(),
    },
    files: { "new_log.cjs": NEW_LOG },
  }),
  read: (log, { cwd }) =>
    [...new Set(log.match(/"permission":"(?:read|run|ffi)","value":"(?:[^"\\]|\\.)*"/g))].flatMap((members) => {
      const entry = tryJsonc(`{${members}}`);
      return isRecord(entry) ? [resolve(cwd, pathOf(String(entry.value)))] : [];
    }),
  logIsProof: true,
};

function pathOf(named: string): string {
  const url = named.startsWith("file:") ? URL.parse(named) : null;
  return url ? decodeURIComponent(url.pathname).replace(/^\/(?=[A-Za-z]:)/, "") : named;
}
