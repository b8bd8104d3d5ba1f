import { DIALECTS } from "../src/graph/syntax/dialects.ts";
import { sortedSet } from "../src/host/collections.ts";
import { entryAt } from "../src/host/disk/files.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { placeOfWasm, TREE_SITTER } from "../src/host/libraries/tree_sitter_parts.ts";

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const FENCE = "````";

const HASHES_CREDIT =
  "Built from Rust's standard library and the crates blake3, sha1 and sha2, with their dependencies. " +
  "Each offers a choice of licences, and is used under Apache-2.0.";
const OBJECTS_CREDIT =
  "Built from Rust's standard library and the crates object, serde and serde_json, with their dependencies. " +
  "The crates memchr, by Andrew Gallant, and zmij, by David Tolnay, are used under MIT, and the rest under Apache-2.0.";

/** As Markdown, the licence of each library that one of these files belongs to, and of what each .wasm is built from. */
export function licencesOf(files: readonly string[]): string {
  const libraries = sortedSet(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? [])).map(librarySection).sort();
  const crates = [
    section("lib/assay.wasm", HASHES_CREDIT, [keptText("Apache-2.0")]),
    section("lib/objects.wasm", OBJECTS_CREDIT, ["memchr", "zmij", "Apache-2.0"].map(keptText)),
  ];
  return ["# Libraries inlined in this package", ...libraries, ...grammarSections(), ...crates].join("\n\n") + "\n";
}

/** One package ships other people's grammars, compiled, with no notice but its own. */
function grammarSections(): string[] {
  return Object.keys(DIALECTS).filter((name) => placeOfWasm(name)[0] === TREE_SITTER.otherGrammars).map((name) => {
    const project = `tree-sitter-${name === "tsx" ? "typescript" : name}`;
    return section(`lib/grammars/${name}.js`, `Built from ${project}. Its notice:`, [keptText(project)]);
  });
}

function librarySection(folder: string): string {
  const { name, version, license, author } = JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
  const own = [...Deno.readDirSync(folder)].map((entry) => entry.name).sort()
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file)).map((file) => join(folder, file));
  if (own.length > 0) return section(`${name} ${version}`, "Its own notice:", own);
  return section(`${name} ${version}`, `By ${author?.name ?? author}, under ${license}.`, [keptText(license)]);
}

/** The text of a licence or a notice that no installed package holds. */
function keptText(name: string): string {
  const path = join(import.meta.dirname!, "licences", `${name}.txt`);
  if (!entryAt(path)) throw new Error(`No package ships the text for ${name}: put it in ${path}`);
  return path;
}

function section(title: string, credit: string, files: readonly string[]): string {
  const text = files.map((file) => Deno.readTextFileSync(file).trim()).join("\n\n");
  return `## ${title}\n\n${credit}\n\n${FENCE}text\n${text}\n${FENCE}`;
}
