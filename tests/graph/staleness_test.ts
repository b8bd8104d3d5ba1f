import { whyAffected } from "../../src/graph/why.ts";
import { assert } from "../support/deps.ts";
import { CASES } from "./cases.ts";
import { change } from "./support.ts";

for (const { name, files, edits, settings, stale, fresh } of CASES) {
  Deno.test(name, () => {
    const { before, after, changedFiles, affectedFiles } = change(files, edits, settings);
    const why = (path: string) => whyAffected(before, after, changedFiles, [path]);

    assert.notDeepEqual([...stale, ...fresh], [], "the case expects nothing");
    assert.deepEqual([...stale, ...fresh].filter((path) => !(path in files || path in edits)), [], "no such files");
    assert.deepEqual(stale.filter((path) => !affectedFiles.includes(path)), [], "missed");
    assert.deepEqual(fresh.filter((path) => affectedFiles.includes(path)).map(why), [], "needlessly affected");
    assert.deepEqual(affectedFiles.filter((path) => !why(path)), [], "affected with no explanation");
  });
}
