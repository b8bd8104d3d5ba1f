import { baseline, gatePullRequest, prove } from "../../../mod.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { review, ROSTER, runCi, withReviews } from "../../forge/support.ts";
import { EQUAL, MAIL, shop, UNIT } from "../../support/shop.ts";
import { addresses } from "../look/support.ts";

export const OLD_TESTS = "tests/mail/old_test.ts";
export const NET_TESTS = "tests/mail/net_test.ts";
export const MARK = "// changed\n";

/** A test file of the mail. Its tests can ask `isChanged`, and `spend(name)`: whether `allow` left a turn for that. */
export function mailTests(body: string) {
  return `import { mail } from "../../${MAIL}";\n${EQUAL}` +
    `const isChanged = Deno.readTextFileSync(new URL("../../${MAIL}", import.meta.url)).includes("// changed");
const spend = (name) => {
  const file = Deno.env.get("TURNS") + "/" + name;
  const left = Number(Deno.readTextFileSync(file));
  Deno.writeTextFileSync(file, String(left - 1));
  return left > 0;
};
${body}\n`;
}

export const RED = { [OLD_TESTS]: mailTests('Deno.test("long red", () => equal(mail.sign(), "Store"));') };
/** A test that fails as many times as `allow("outage", n)` says. */
export const NET = { [NET_TESTS]: mailTests('Deno.test("network", () => equal(spend("outage"), false));') };

/** The shop under review by evidence, with a comment added to the mail: a change that needs nobody. */
export async function team(files = {}, { checks = {}, ...policy }: Record<string, object | string> = {}) {
  const turns = await Deno.makeTempDir();
  const unit = { ...UNIT, env: { TURNS: turns } };
  const repo = await shop({
    files,
    policy: { review: "evidence", identities: ROSTER, checks: { unit, ...checks as object }, ...policy },
  });
  await repo.append(MAIL, MARK);
  const dispose = repo[Symbol.asyncDispose].bind(repo);
  const folder = (name: string) => join(repo.scratch, name);
  const reviews = async (approved: boolean) => approved ? [review(await repo.commit())] : (await repo.commit(), []);
  const told = (report) => ({
    ...report,
    outcome: [report.state, ...addresses(report.look).map((address) => address.replace(/:.*/, ""))],
    failed: report.failures.map(({ standing, test, path, line }) => `${standing} ${test ?? `${path}:${line}`}`),
    onBase: report.runs?.filter(({ tree }) => tree === "base").length,
  });

  return Object.assign(repo, {
    folder,
    allow: (name: string, times: number) => Deno.writeTextFile(join(turns, name), String(times)),
    turnsLeft: async (name: string) => Number(await Deno.readTextFile(join(turns, name))),
    ci: async ({ approved = false, ...options } = {}) => told(await runCi(repo, await reviews(approved), options)),

    /** Proves in one job and gates in another, which has nothing but the first one's folder. */
    async inTwoJobs({ approved = false, ...options } = {}) {
      const said = await reviews(approved);
      const { runner } = await prove({ ...repo.as(), ...options, out: folder("job") });
      await Deno.rename(folder("job"), repo.path(".assay"));
      const report = await gatePullRequest({ ...await withReviews(repo, said), trust: [runner!] });
      await Deno.remove(repo.path(".assay"), { recursive: true });
      return told(report);
    },

    /** Makes a baseline on main, and gives its folder. */
    async baseline() {
      await repo.commit();
      await repo.git("switch", "-q", "main");
      await baseline({ cwd: repo.root, out: folder("baseline") });
      await repo.git("switch", "-q", "work");
      return folder("baseline");
    },

    async [Symbol.asyncDispose]() {
      await Deno.remove(turns, { recursive: true });
      await dispose();
    },
  });
}
