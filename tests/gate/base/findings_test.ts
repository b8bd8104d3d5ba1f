import { movedFindings } from "../../../src/gate/base/moved_findings.ts";
import { snapshotOf } from "../../../src/snapshot/mod.ts";
import { script } from "../../forge/support.ts";
import { assert } from "../../support/deps.ts";
import { MAIL } from "../../support/shop.ts";
import { team } from "./support.ts";

const DEBT = "shop/debt.ts";
const LINT = { predicate: "lint-clean", run: ["deno", "lint", "shop"] };
const OLD = { [DEBT]: "export function old() {\n  debugger;\n}\n" };

/** The findings that have no counterpart, for a linter that complains of each line with "bad" in it. */
function newIn(before: Record<string, string>, after: Record<string, string>) {
  const lint = (files: Record<string, string>) =>
    Object.entries(files).flatMap(([path, text]) =>
      text.split("\n").flatMap((line, at) => {
        const word = /bad\w*/.exec(line)?.[0];
        return word ? [{ path, line: at + 1, message: `${word} on line ${at + 1}` }] : [];
      })
    );
  const now = lint(after);
  const old = movedFindings({ before: snapshotOf(before), after: snapshotOf(after) }, lint(before), now);
  return now.filter((finding) => !old.has(finding)).map(({ path, line }) => `${path}:${line}`);
}

Deno.test("a finding moves with its line, and stands for one finding only", () => {
  const base = { a: "one\nbad()\ntwo\nthree\nfour\n" };
  assert.deepEqual(newIn(base, { a: "zero\nzero\none\nbad()\ntwo\nthree\nfour\n" }), []);
  assert.deepEqual(newIn(base, { a: "one\nx = bad()\ntwo\nthree\nfour\n" }), []);
  assert.deepEqual(newIn(base, { a: "one\ntwo\nthree\nfour\n  bad()\n" }), []);
  assert.deepEqual(newIn(base, { renamed: base.a }), []);
  assert.deepEqual(newIn(base, { a: "one\nbad()\ntwo\nthree\nfour\nbad()\n" }), ["a:6"]);
  assert.deepEqual(newIn(base, { ...base, copy: base.a }), ["copy:2"]);
  assert.deepEqual(newIn(base, { a: "one\nbadder()\ntwo\nthree\nfour\n" }), ["a:2"]);
  assert.deepEqual(newIn(base, { a: "one\ntwo\nthree\nfour\nreturn bad(1)\n" }), ["a:5"]);
});

Deno.test("old lint findings do not block, and a new one among them is named", async () => {
  await using repo = await team(OLD, { checks: { lint: LINT } });
  const baseline = await repo.baseline();
  await repo.write(DEBT, `// Moves it down.\n${OLD[DEBT]}`);
  const honest = await repo.ci({ baseline });
  assert.deepEqual([honest.outcome, honest.failed, honest.onBase], [["pass"], [`inherited ${DEBT}:3`], 0]);

  await repo.append(MAIL, "debugger;\n");
  const { state, failed, rows } = await repo.ci({ approved: true });
  assert.deepEqual([state, failed], ["fail", [`new ${MAIL}:13`, `inherited ${DEBT}:3`]]);
  const { reason } = rows.find(({ predicate }) => predicate === "lint-clean");
  assert.match(reason, /^1 new finding: shop\/mail\/mail.ts:13 error\[no-debugger\].*; the base fails too$/);
});

Deno.test("a baseline of an older commit blames nobody for a finding that the base has gained", async () => {
  await using repo = await team({}, { checks: { lint: LINT } });
  const baseline = await repo.baseline();
  await repo.rebaseOver(() => repo.write("shop/debt/old.ts", OLD[DEBT]));
  const { outcome, onBase } = await repo.ci({ baseline });
  assert.deepEqual([outcome, onBase], [["pass"], 1]);
});

Deno.test("where findings cannot be told apart, the base is said to fail too, and a person decides", async () => {
  const finding = `console.log("${DEBT}:2: old");`;
  const checks = {
    mute: script("Deno.exit(1)", "lint-clean"),
    chain: script(`console.log("> lint && more"); ${finding} Deno.exit(1)`, "lint-clean"),
    build: script(`${finding} Deno.exit(1)`),
  };
  await using repo = await team(OLD, { checks });
  const { state, look } = await repo.ci();
  assert.equal(state, "waiting");
  const named = look.map(({ detail }) => /"(\w+)" fails, and the base fails too/.exec(detail)?.[1]);
  assert.deepEqual(named.sort(), ["build", "chain", "mute"]);
  assert.equal((await repo.inTwoJobs({ approved: true })).state, "pass");
});
