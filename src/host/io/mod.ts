// Starts one program, and no more: enough for git and ssh-keygen. `process/` adds what a check or an engine needs.

export { spawn, type SpawnOptions } from "./spawn.ts";
