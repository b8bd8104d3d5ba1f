import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";

async function runExample(name: string, ...grants: string[]) {
  await using repo = await TempRepo.create();
  const { code, stdout, stderr } = await repo.run([
    Deno.execPath(),
    "run",
    "-q",
    ...grants,
    join(PROJECT, "examples", name),
  ]);
  assert.equal(code, 0, stderr);
  return stdout;
}

Deno.test("the monthly reports example finds the missing month, and later the corrected one", async () => {
  const printed = await runExample("monthly_reports.ts", "--allow-read", "--allow-write");
  assert.deepEqual(printed.split("\n").filter((line) => line.startsWith("  ")).map((line) => line.trim()), [
    "not complete: 11 of 12 2024 monthly reports — not in this folder: 03/2024",
    "not complete: 11 of 12 2024 monthly reports — not opened: 03/2024",
    "complete: 12 of 12 2024 monthly reports",
    "current",
    "contradicted: the total of revenue in reports/sales_2024-07.csv was 1250.5, and is 1150.5",
  ]);
});

Deno.test("the sandboxed tool does its task under the narrowest flags, and cannot read the secret", async () => {
  const printed = await runExample("sandboxed_tool.ts", "-A");
  assert.match(printed, /--allow-net: needs_person/);
  assert.match(printed, /--allow-read=reports --allow-write=summary.md: allowed\nthe tool was refused .env/);
  assert.match(printed, /verified_complete: 2 postconditions passed\n {2}3 of 3 monthly reports/);
});
