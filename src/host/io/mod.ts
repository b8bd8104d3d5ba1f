// Reads a variable, and starts one program: enough for git and ssh-keygen. `process/` adds what a check or an engine
// needs.

export { spawn, type SpawnOptions } from "./spawn.ts";
export { grantedVariable } from "./variables.ts";
