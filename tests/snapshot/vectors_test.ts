import { encodeText } from "../../src/host/text.ts";
import { hashFields, hashFile } from "../../src/snapshot/hashing/blake3.ts";
import { coneHashes } from "../../src/snapshot/hashing/cones.ts";
import { assert } from "../support/deps.ts";

Deno.test("the test vectors in the manual are what Assay computes", async () => {
  const manual = await Deno.readTextFile(new URL("../../docs/hashes.md", import.meta.url));
  const nodes = [{ path: "a", hash: "1" }, { path: "b", hash: "2" }, { path: "c", hash: "3" }];
  const cone = coneHashes(nodes, (node) => [[1], [0, 2], []][node]!);
  assert.deepEqual(manual.match(/\b[0-9a-f]{64}\b/g), [
    hashFile(encodeText("")),
    hashFile(encodeText("hello\n")),
    hashFields("t", ["", "é"]),
    cone(2),
    cone(0),
  ]);
});
