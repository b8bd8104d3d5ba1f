// Stages the package for JSR in dist/. docs/releasing.md says why.

import manifest from "../deno.json" with { type: "json" };
import { entryAt } from "../src/host/disk/files.ts";
import { dirname, join } from "../src/host/libraries/os_path.ts";
import { bundleCode, bundleTypes } from "./bundle.ts";
import { packGrammars } from "./grammars.ts";
import { licencesOf } from "./licences.ts";
import { filesUnder, makeWorkspace, writeJson } from "./workspace.ts";

const PROJECT = join(import.meta.dirname!, "..");

/** Where `deno task release` stages the package. */
export const STAGED: string = join(PROJECT, "dist");

/** Writes the package into a folder that does not exist yet. */
export async function stage(out: string): Promise<void> {
  const workspace = await Deno.realPath(await Deno.makeTempDir({ prefix: "assay-release-" }));
  try {
    await makeWorkspace(PROJECT, workspace);
    const chunks = await bundleCode(workspace, out);
    await bundleTypes(workspace, out);
    const inlined = [...chunks.flatMap(({ moduleIds }) => moduleIds), ...await packGrammars(workspace, out)];
    await Deno.writeTextFile(join(out, "THIRD_PARTY.md"), licencesOf(inlined));
  } finally {
    await Deno.remove(workspace, { recursive: true });
  }
  for (const file of ["LICENSE", "README.md", "assay.schema.json", ...filesUnder(PROJECT, "docs")]) {
    await Deno.mkdir(dirname(join(out, file)), { recursive: true });
    if (entryAt(join(PROJECT, file))) await Deno.copyFile(join(PROJECT, file), join(out, file));
  }
  const { name, version, license, exports } = manifest;
  await writeJson(join(out, "deno.json"), {
    name,
    version,
    license,
    exports: Object.fromEntries(Object.entries(exports).map(([entry, path]) => [entry, path.replace(/ts$/, "js")])),
    lock: false,
    // Deno leaves out what git ignores, and git ignores dist/.
    publish: { exclude: ["!."] },
  });
}

if (import.meta.main) {
  if (entryAt(STAGED)) await Deno.remove(STAGED, { recursive: true });
  await stage(STAGED);
  console.log(`Staged ${manifest.name}@${manifest.version} in ${STAGED}`);
}
