// The hook lines under PowerShell, which all three harnesses may use on Windows.

import { setUpAgents } from "../../../mod.ts";
import { portableLine } from "../../../src/agents/portable_line.ts";
import { assert } from "../../support/deps.ts";
import { MAIL, shop } from "../../support/shop.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { PATH } from "./harnesses.ts";

const PWSH = ["env", "pwsh", "-NoProfile", "-NonInteractive", "-Command"];
const quiet = (repo: TempRepo) => ({
  PATH,
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  XDG_CONFIG_HOME: repo.scratch,
  XDG_DATA_HOME: repo.scratch,
});

Deno.test("the lines that `init` writes run under PowerShell", async () => {
  await using repo = await shop();
  await setUpAgents({ cwd: repo.root, agents: true });
  await repo.merge();
  await repo.append(MAIL);
  const { hooks } = JSON.parse(await repo.read(".cursor/hooks.json"));

  // Claude Code and Codex give the shell the payload as its input.
  const stop = await repo.run([...PWSH, hooks.stop[0].command], { stdin: '{"turn_id": "t"}', env: quiet(repo) });
  assert.match(stop.stdout, /^\{"decision":"block"/, stop.stderr);

  // Cursor pipes it to the line.
  const call = { cursor_version: "3", tool_name: "Shell", tool_input: { command: "assay approve" } };
  const piped = `'${JSON.stringify(call)}' | & ${hooks.preToolUse[0].command}`;
  const tool = await repo.run([...PWSH, piped], { env: quiet(repo) });
  assert.equal(JSON.parse(tool.stdout).permission, "deny", tool.stderr);
});

Deno.test("sh and PowerShell split a line into the same words, whatever folder Assay is in", async () => {
  await using repo = await TempRepo.create({ "Zoë's (x86) & co/echo.ts": "console.log(JSON.stringify(Deno.args));" });
  await Deno.symlink(Deno.execPath(), repo.path("Zoë's (x86) & co/deno"));
  const args = ["--allow-run=git,ssh-keygen", "jsr:@assay/cli@0.1.0", "@assay/cli", "C:/Program Files/a;b"];
  const [deno, script] = ["deno", "echo.ts"].map((name) => repo.path(`Zoë's (x86) & co/${name}`));
  for (const shell of [["sh", "-c"], PWSH]) {
    const { stdout, stderr } = await repo.run([...shell, portableLine([deno, "run", script, ...args])], {
      env: quiet(repo),
    });
    assert.equal(stdout.trim(), JSON.stringify(args), stderr);
  }
});
