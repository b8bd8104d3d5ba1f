import { bind, changedBetween, freshIn, freshness, isFresh, isFreshAt, staleIn } from "../../src/ledger/mod.ts";
import { buildGraph, DEFAULT_GRAPH_SETTINGS } from "../../src/graph/mod.ts";
import { snapshotOf } from "../../src/snapshot/mod.ts";
import { assert } from "../support/deps.ts";

const FILES = { "a.ts": 'import "./b.ts";', "b.ts": "", "c.ts": "", "d.ts": "" };
const conesOf = (files: Record<string, string>) => buildGraph(snapshotOf(files), DEFAULT_GRAPH_SETTINGS).coneOf;

Deno.test("files that are bound to their cones go stale when what they import changes, or when they go", () => {
  const binding = bind(["a.ts", "c.ts", "d.ts", "absent.ts"], conesOf(FILES));
  assert.ok(isFresh(binding, conesOf({ ...FILES, "other.ts": "" })));

  const later = conesOf({ "a.ts": FILES["a.ts"], "b.ts": "1;", "c.ts": "" });
  assert.ok(!isFresh(binding, later));
  assert.deepEqual([freshIn(binding, later), staleIn(binding, later)], [["c.ts"], ["a.ts", "d.ts"]]);
});

Deno.test("what was never recorded is not fresh, even if it is absent now too", () => {
  assert.deepEqual([freshness(undefined, "1"), freshness(undefined, undefined)], ["stale", "gone"]);
  assert.ok(!isFreshAt({}, "constructor", () => undefined));
});

Deno.test("two bindings differ in what changed, went or came", () => {
  const [was, now] = [{ same: "1", edited: "1", went: "1" }, { same: "1", edited: "2", came: "1" }];
  assert.deepEqual(changedBetween(was, now), ["came", "edited", "went"]);
});
