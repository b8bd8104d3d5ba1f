import { COMMANDS } from "../../src/cli/commands.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

Deno.test("the help has the everyday commands, and with --all each of the others after them", async () => {
  await using repo = await TempRepo.create({});
  const listed = ({ stdout }) => stdout.match(/(?<=^ {2})[a-z][\w-]*/gm);
  const [short, long] = [await repo.cli(["--help"]), await repo.cli(["--help", "--all"])];
  assert.deepEqual([short.code, long.code], [0, 0]);
  assert.deepEqual(listed(short), ["levels", "init", "ci", "gate", "prove", "review", "approve", "why"]);
  assert.match(short.stdout, /`assay --help --all` lists the rest/);
  assert.deepEqual(listed(long).slice(0, 8), listed(short));
  assert.deepEqual(listed(long).sort(), COMMANDS.map(({ name }) => name).sort());
});
