import { fileDiffOf, wholeDiff } from "../../src/gate/change/file_diffs.ts";
import { changeBetween } from "../../src/gate/change/change.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";

const POLICY = parsePolicy("{}");

function diffs(before, after) {
  const change = changeBetween(POLICY, snapshotOf(before), snapshotOf(after));
  return change.impact.changedFiles.map((path) => fileDiffOf(change, path, wholeDiff(change, path)));
}

Deno.test("a diff's numbers are those of both files, and what it leaves out is the same in both", async () => {
  const lines = fc.array(fc.constantFrom("a\n", "b\n", "é\r\n", "\n"), { maxLength: 40, size: "max" });
  const edits = fc.array(fc.tuple(fc.nat(40), fc.nat(2), fc.array(fc.constant("new\n"), { maxLength: 2 })), {
    maxLength: 4,
  });
  await fc.assert(
    fc.property(lines, edits, (before, edits) => {
      const after = edits.reduce((text, [at, count, added]) => text.toSpliced(at, count, ...added), before);
      const shown = diffs({ "a.md": before.join("") }, { "a.md": after.join("") })[0]?.hunks.flat() ?? [];
      const [oldRest, newRest] = ([["old", before], ["new", after]] as const).map(([side, file]) => {
        const own = shown.filter((line) => line[side]);
        own.forEach((line, index) =>
          assert.ok(line.text === file[line[side] - 1] && line[side] > (own[index - 1]?.[side] ?? 0))
        );
        return file.filter((_, index) => !own.some((line) => line[side] === index + 1 && !(line.old && line.new)));
      });
      assert.deepEqual(oldRest, newRest);
    }),
    { seed: 6, numRuns: 150 },
  );
});

Deno.test("a change that no line shows is named", () => {
  const found = diffs(
    { "bom.md": "a\n", "gone.md": "" },
    { "bom.md": "\ufeffa\n", "logo.png": Uint8Array.of(0x89, 0x50, 0, 0, 0, 1) },
  );
  assert.deepEqual(found.map(({ path, change, note, hunks }) => [path, change, note, hunks]), [
    ["bom.md", "edited", "only its encoding differs", []],
    ["gone.md", "removed", undefined, []],
    ["logo.png", "added", "binary, or too large to show", []],
  ]);
});
