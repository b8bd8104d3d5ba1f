import { assert } from "../support/deps.ts";
import { SOURCES } from "./sources.ts";

Deno.test("one file starts programs", () => {
  const starters = [...SOURCES].filter(([, { uses }]) => uses.has("Deno.Command")).map(([path]) => path);
  assert.deepEqual(starters, ["src/host/io/spawn.ts"]);
});
