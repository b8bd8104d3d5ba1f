import { join } from "../../../host/libraries/os_path.ts";
import { LOG, type Recorder } from "./recorder.ts";

/** A script that every Node process and worker loads first. Jest and Vitest read modules through `fs`. */
export const node: Recorder = {
  instrument: ({ env, folder }) => ({
    env: { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "watch.cjs"))} ${env.NODE_OPTIONS ?? ""}`.trim() },
    files: { "watch.cjs": watcher(join(folder, LOG)), "resolve.mjs": resolver(join(folder, LOG)) },
  }),
  read: (log) => log.split("\0"),
};

/** Node's own loaders go round the public `fs`, so what they resolve is noted too. Deno also loads this script. */
function watcher(log: string): string {
  return `if (!globalThis.Deno) {
  const [fs, modules, url] = ["fs", "module", "url"].map((name) => require("node:" + name));
  const { resolve } = require("node:path");
  const { openSync, writeSync } = fs;
  const log = openSync(${JSON.stringify(log)}, "a");
  const seen = new Set();
  const note = (named) => {
    // An error here would fail the test's own call.
    try {
      const path = resolve(String(named).startsWith("file:") ? url.fileURLToPath(String(named)) : String(named));
      if (!seen.has(path)) writeSync(log, path + "\\0");
      seen.add(path);
    } catch {}
  };
  const watch = (owner, name, pathIn = ([path]) => path) => {
    if (!owner[name]) return;
    owner[name] = new Proxy(owner[name], {
      apply: (call, self, args) => (note(pathIn(args)), Reflect.apply(call, self, args)),
    });
  };
  for (const name of ["open", "readFile", "copyFile", "openAsBlob"]) {
    watch(fs, name);
    watch(fs, name + "Sync");
    watch(fs.promises, name);
  }
  watch(modules.prototype, "load");
  modules.syncBuiltinESMExports();
  if (modules.registerHooks) {
    modules.registerHooks({
      resolve(name, context, next) {
        const found = next(name, context);
        note(found.url);
        return found;
      },
    });
  } else if (require("node:worker_threads").isMainThread) {
    modules.register?.("./resolve.mjs", url.pathToFileURL(__filename));
  }
}
`;
}

/** Before Node 22.15, a hook must be a module of its own. */
function resolver(log: string): string {
  return `import { appendFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export async function resolve(name, context, next) {
  const found = await next(name, context);
  if (found.url.startsWith("file:")) appendFileSync(${JSON.stringify(log)}, fileURLToPath(found.url) + "\\0");
  return found;
}
`;
}
