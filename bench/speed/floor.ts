// The least that any gate which trusts no cache must do: list the files with git, read them, and hash them.

import { hashFiles } from "../../src/snapshot/hashing/blake3.ts";

const BATCH = 256;

const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
const paths = new TextDecoder().decode(new Deno.Command("git", { args }).outputSync().stdout).split("\0").slice(0, -1);

function read(path: string): Uint8Array {
  try {
    return Deno.readFileSync(path);
  } catch {
    return new Uint8Array(); // a link to a folder, or a submodule
  }
}

let hashed = 0;
for (let at = 0; at < paths.length; at += BATCH) hashed += hashFiles(paths.slice(at, at + BATCH).map(read)).length;
console.log(hashed);
