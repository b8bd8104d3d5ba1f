import type { Engines } from "../engine.ts";
import type { Launcher } from "./launcher.ts";
import { ask } from "./protocol.ts";
import { pythonCommand } from "./python.ts";
import adapter from "./scripts/unicorn_adapter.py" with { type: "text" };

const UNICORN = { title: "Unicorn", install: "install Python 3, and then Unicorn with `pip install unicorn`" };

/** Emulates with Unicorn, whose adapter is an engine like any that a team declares. */
export function unicorn(launcher: Launcher): Engines["emulate"] {
  return (claim, seconds) =>
    ask(launcher, "unicorn", { ...UNICORN, argv: pythonCommand(adapter, seconds), seconds }, claim);
}
