// The shop as teams really have it: one test fails on main, and one can be made to fail for a while.

import { init } from "../../../mod.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { ROSTER } from "../../forge/support.ts";
import { MAIL, MAIL_TESTS, shop, UNIT } from "../../support/shop.ts";

/** The line by which the tests tell the change from the base. */
export const CHANGE = "// Mail is sent at once.\n";

/** How often a test that goes on failing is tried. */
export const TRIES = 3;

/** The project with a forge's files on main, and `work` checked out. */
export async function redShop(workflow: "github" | "gitlab", from: string) {
  const repo = await shop({ policy: { review: "evidence", identities: ROSTER, checks: { unit: UNIT } } });
  const [log, outage] = ["runs", "outage"].map((name) => join(repo.scratch, name));
  await Promise.all([log, outage].map((file) => Deno.writeTextFile(file, "")));
  await repo.append(
    MAIL_TESTS,
    `Deno.test("was broken before", () => equal(1, 2));
Deno.test("connects", () => {
  const code = Deno.readTextFileSync(${JSON.stringify(MAIL)}).includes(${JSON.stringify(CHANGE)}) ? "change" : "base";
  Deno.writeTextFileSync(${JSON.stringify(log)}, code + " ", { append: true });
  if (code === "change") equal(Deno.readTextFileSync(${JSON.stringify(outage)}), "");
});
`,
  );
  await init({ cwd: repo.root, home: repo.home, workflow, from });
  await repo.merge();
  return Object.assign(repo, {
    /** While there is one, the test "connects" fails on the change. */
    setOutage: (isOut: boolean) => Deno.writeTextFile(outage, isOut ? "no network" : ""),
    /** How often the mail's tests ran since the last call, on the base and on the change. */
    async testRuns() {
      const runs = (await Deno.readTextFile(log)).split(" ");
      await Deno.writeTextFile(log, "");
      const count = (code) => runs.filter((each) => each === code).length;
      return { base: count("base"), change: count("change") };
    },
  });
}
