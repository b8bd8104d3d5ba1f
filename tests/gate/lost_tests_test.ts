import { lostTests, type TestFile } from "../../src/gate/evidence/lost_tests.ts";
import { assert } from "../support/deps.ts";

const passed = (ids: string[]) => new Map(ids.map((id) => [id, "passed" as const]));
const file = (path: string, base: string[], now: string[], rest = {}): TestFile => (
  { path, inline: false, base: passed(base), now: passed(now), ...rest }
);
const lostOnMoving = (from: string[], to: string[]) =>
  lostTests([file("old", from, []), file("new", [], to)]).map(({ id }) => id);

Deno.test("a test that moves to another file, class, suite, module or package is not lost", () => {
  const moves = [
    ["test/a.js::cart #total adds", "test/b.js::cart #total adds"],
    ["a.test.ts::cart > adds", "b.test.ts::basket > sums > adds"],
    ["test_a.py::TestA > test_ip[::1]", "test_b.py::test_ip[::1]"],
    ["m/a::TestAdds/two_items", "m/b::TestAdds/two_items"],
    ["src/a.rs::a::tests::adds", "tests/b.rs::adds"],
    ["src/ATest.java::Inner > adds(int)[1]", "src/BTest.java::adds(int)[1]"],
  ];
  for (const [from, to] of moves) assert.deepEqual(lostOnMoving([from], [to]), []);
});

Deno.test("a test is not taken for another that only ends alike", () => {
  const pairs = [
    ["a_spec.rb::Cart#total works", "b_spec.rb::Mail#total works"],
    ["test_a.py::test_binds[::1]", "test_b.py::test_parses[::1]"],
    ["test_a.py::test_more[2 > 1]", "test_b.py::test_less[0 > 1]"],
  ];
  for (const [gone, added] of pairs) assert.deepEqual(lostOnMoving([gone], [added]), [gone]);
});

Deno.test("tests with one title move one for one", () => {
  const both = (path: string) => [`${path}::get > works`, `${path}::put > works`];
  assert.deepEqual(lostOnMoving(both("old"), both("new")), []);
  assert.equal(lostOnMoving(both("old"), ["new::get > works"]).length, 1);
});

Deno.test("a new name for a test inside source is a rename only if the old test passed on the new code", () => {
  const lost = (preserved?: string[]) =>
    lostTests([file("a.rs", ["old"], ["new"], { inline: true, preserved: preserved && passed(preserved) })]).length;
  assert.deepEqual([lost(["old"]), lost(["new"]), lost()], [0, 1, 1]);
});

Deno.test("a test that was edited to pass is not the new name of one that was deleted", () => {
  const preserved = new Map([["edited", "failed"], ["deleted", "passed"]] as const);
  const lost = lostTests([{ path: "a", inline: false, preserved, now: passed(["edited"]) }]);
  assert.deepEqual(lost, [{ path: "a", id: "deleted", fate: "gone" }]);
});
