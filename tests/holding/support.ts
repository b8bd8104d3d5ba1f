import * as assay from "../../mod.ts";
import { MAIL, MAIL_TESTS, shop, UNIT } from "../support/shop.ts";

export const SHOUT = 'export function shout(name) {\n  return name.toUpperCase() + "!";\n}\n';
export const FREE = "export function shipsFree(cents) {\n  return cents >= 5000;\n}\n";

/** The shop under review by evidence, with nothing but its tests to run. */
export function team({ files = {}, policy = {} } = {}) {
  return shop({ files, policy: { review: "evidence", checks: { unit: UNIT }, ...policy } });
}

/** A test that can reach every export of the mail. */
export function testOf(title: string, body: string) {
  return `Deno.test("${title}", async () => {\n  const all = await import("../../${MAIL}");\n  ${body}\n});\n`;
}

/** A team whose change adds this code to the mail, and these tests to its tests. */
export async function adding(code: string, tests: string, options = {}) {
  const repo = await team(options);
  await repo.append(MAIL, code);
  await repo.append(MAIL_TESTS, tests);
  return repo;
}

/** Judges the change as CI does. `places` is each of `look` as one line. */
export async function judged(repo, options = {}) {
  const report = await assay.ci({ ...repo.as(), ...options });
  const places = report.look.map(({ reason, path, from, to, detail }) =>
    `${reason} ${path}:${from}${to > from ? `-${to}` : ""} ${detail}`
  );
  return { ...report, places };
}
