// Beside a package.json, a published package cannot import from npm. So it carries tree-sitter and the grammars, each
// as a module that is fetched when it is first needed.

import { DIALECTS } from "../src/graph/syntax/dialects.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { placeOfWasm, TREE_SITTER } from "../src/host/libraries/tree_sitter_parts.ts";
import { build, gzipSync } from "./deps.ts";
import { nameAndPin } from "./workspace.ts";

/** Writes lib/grammars/ into `out`, and returns the libraries' files that went into it. */
export async function packGrammars(workspace: string, out: string): Promise<string[]> {
  const folder = join(out, "lib/grammars");
  const installed = (specifier: string, path: string): string =>
    join(workspace, "node_modules", nameAndPin(specifier)[0], path);
  await build({
    cwd: workspace,
    input: installed(TREE_SITTER.runtime, "web-tree-sitter.js"),
    // Where the bindings see Node's `process`, they take their own address for a path on disk.
    transform: { define: { process: "undefined" } },
    external: ["module", "fs/promises"],
    checks: { eval: false },
    output: {
      file: join(folder, "bindings.js"),
      paths: (name) => `node:${name}`,
      comments: false,
    },
  });
  return ["runtime", ...Object.keys(DIALECTS)].map((name) => {
    const file = installed(...placeOfWasm(name));
    const packed = gzipSync(Deno.readFileSync(file), { level: 9, mtime: 0 });
    Deno.writeTextFileSync(join(folder, `${name}.js`), `export default "${packed.toBase64()}";\n`);
    return file;
  });
}
