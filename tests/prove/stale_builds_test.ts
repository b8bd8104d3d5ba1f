import { redateCrates } from "../../src/prove/io/stale_builds.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

const FILES = { "Cargo.toml": '[package]\nname = "shop"\n', "src/lib.rs": "", "data/a.sql": "" };
const CHANGES = {
  written: (path) => Deno.writeTextFile(path, "select 1"),
  "given an old date, as by a move": (path) => Deno.utime(path, 1, 1),
};

for (const [how, change] of Object.entries(CHANGES)) {
  Deno.test(`a crate is dated after a build of the same second, once its data is ${how}`, async () => {
    await using repo = await TempRepo.create(FILES);
    const dateOfCrate = async () => (await Deno.stat(repo.path("src/lib.rs"))).mtime.getTime();
    await repo.write("src/lib.rs", "// built");
    const built = await dateOfCrate();
    // Longer than a tick of the file system's clock.
    await new Promise((resolve) => setTimeout(resolve, 20));
    await change(repo.path("data/a.sql"));
    await redateCrates({ run: ["cargo", "test"] }, { root: repo.root, cwd: ".", snapshot: snapshotOf(FILES) });
    assert.ok(await dateOfCrate() > built);
  });
}
