import { settingsAt, settingsIn } from "../../src/gate/checks/runners/config_strings.ts";
import { assert } from "../support/deps.ts";

const includedBy = (value: string) =>
  settingsAt(settingsIn(`export default defineConfig({ test: { include: ${value} } });`), "test", "include");

Deno.test("a runner's settings are the strings that are known without running its configuration", () => {
  assert.deepEqual(includedBy(`["a/**/*.ts", /* "no" */ 'b\\\\.ts', \`c\`]`), ["a/**/*.ts", "b\\.ts", "c"]);
  assert.deepEqual(includedBy(`[path.join(__dirname, "a", "b"), __dirname, "c" + "d"]`), ["a/b", ".", "cd"]);
  assert.deepEqual(includedBy(`ci ? "a" : "b"`), ["a", "b"]);
  assert.deepEqual(includedBy('[`${root}/a`, "b/" + name, /["\']/, "c"]'), ["c"]);
});
