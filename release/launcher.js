#!/usr/bin/env node
// The npm package's `assay`. It starts Deno with just the permissions that the command needs.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { grantsOfCall } from "../src/cli/call_grants.ts";

/** A repository's own deno.json could otherwise put any code in Assay's place. */
const DENO_RUN = ["run", "--no-config", "--no-lock", "--no-prompt"];
const IS_WINDOWS = process.platform === "win32";
const SIGNALS = IS_WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

function fail(error) {
  console.error(`error: Cannot start Deno: ${error.message.split("\n")[0]}`);
  console.error("hint: install Assay again with its optional dependencies, on macOS, Windows or a Linux with glibc");
  process.exit(3);
}

function start(argv) {
  // Permissions that are given before all else take the place of the table's.
  const given = [];
  while (argv[0]?.startsWith("--allow-")) given.push(argv.shift());
  const grants = given.length > 0 ? given : grantsOfCall(argv);

  // This finds the binary even if npm ran no install script. The package's own `deno` would swallow signals.
  const deno = createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
  const main = fileURLToPath(new URL("mod.js", import.meta.url));
  const child = spawn(deno, [...DENO_RUN, ...grants, main, ...argv], {
    stdio: "inherit",
    env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" },
  });
  // On Windows the console tells both processes, and `kill` would leave Assay no time to end its checks.
  for (const signal of SIGNALS) process.on(signal, () => IS_WINDOWS || child.kill(signal));
  child.on("error", fail).on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

try {
  start(process.argv.slice(2));
} catch (error) {
  fail(error);
}
