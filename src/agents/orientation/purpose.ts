// What a module is for, in its authors' words.

import { type Graph, words } from "../../graph/mod.ts";
import { childOf, decodeText, extensionOf, folderOf, isRecord, nameOf, resolvePath } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import { fileComments } from "./doc_comment.ts";
import { introductionOf, summaryOf } from "./summary.ts";

const HEAD_BYTES = 6000;
const READMES = ["README.md", "readme.md", "Readme.md", "README.rst", "README.markdown", "README.txt", "README"];
const ENTRY_STEMS = words("doc package-info mod index __init__ lib main");
/** Where a package keeps its code, so that the package's description is theirs too. */
const SOURCE_FOLDER = /(^|\/)(src|lib)$/;

const fromJson = (key: string) => (text: string): unknown => {
  const manifest = tryJsonc(text);
  return isRecord(manifest) ? manifest[key] : undefined;
};
/** One line is wanted, and the head of the file may end anywhere, so no parser would do. */
const fromToml = (key: string) => (text: string): unknown =>
  new RegExp(
    String.raw`^\[(?:package|project|tool\.poetry)\]\n(?:(?!\[).*\n)*?${key} *= *("""|"|')([^]*?)(?<!\\)\1`,
    "m",
  ).exec(text)?.[2];
const fromAssignment = (text: string): unknown => /\b(?:summary|description) *= *(["'])(.+?)\1/.exec(text)?.[2];

const MANIFESTS: Readonly<Record<string, (text: string) => unknown>> = {
  "package.json": fromJson("description"),
  "deno.json": fromJson("description"),
  "composer.json": fromJson("description"),
  "Cargo.toml": fromToml("description"),
  "pyproject.toml": fromToml("description"),
  "setup.py": fromAssignment,
  "build.gradle": fromAssignment,
  "build.gradle.kts": fromAssignment,
  "pom.xml": (text) => /<description>([^<]*)</.exec(text)?.[1]?.replace(/\s+/g, " "),
};

/** Where each manifest has the project's name. */
const NAMES: Readonly<Record<string, (text: string) => unknown>> = {
  "package.json": fromJson("name"),
  "deno.json": fromJson("name"),
  "composer.json": fromJson("name"),
  "Cargo.toml": fromToml("name"),
  "pyproject.toml": fromToml("name"),
  "go.mod": (text) => /^module +"?([^\s"]+)/m.exec(text)?.[1],
  "pom.xml": (text) => /<artifactId>([^<]*)</.exec(text.replace(/<parent>[^]*?<\/parent>/, ""))?.[1],
};

/** What the manifest at the project's root calls it. */
export function projectNameIn(graph: Graph): string | undefined {
  const names = Object.entries(NAMES).map(([path, read]) => read(headOf(graph, path, Infinity)));
  return names.find((name): name is string => typeof name === "string" && /^\S{1,80}$/.test(name));
}

/** The start of a file as text with plain line ends, or "". */
export function headOf({ snapshot }: Graph, path: string, bytes = HEAD_BYTES): string {
  const read = (path: string): string => decodeText(snapshot.read(path)?.subarray(0, bytes) ?? new Uint8Array());
  // A README is often a link to another, and a link's content is its target.
  const target = snapshot.files.get(path)?.kind === "link" ? resolvePath(folderOf(path), read(path)) : path;
  return target && snapshot.files.has(target) ? read(target).replace(/\r\n?/g, "\n") : "";
}

/** Whether a file is the door to its folder: an index, or named after it. */
export function isEntry(path: string): boolean {
  const stem = nameOf(path).slice(0, -extensionOf(path).length || undefined);
  return ENTRY_STEMS.has(stem) || stem === nameOf(folderOf(path));
}

/** One sentence on a folder, from its manifest, its code or its README. Undefined if there is only boilerplate. */
export function purposeOf(graph: Graph, folder: string): string | undefined {
  for (const prose of proseOn(graph, folder)) {
    const summary = summaryOf(prose, nameOf(folder));
    if (summary) return summary;
  }
}

function* proseOn(graph: Graph, folder: string): Generator<string> {
  yield* descriptionsIn(graph, folder);
  yield* commentsIn(graph, folder);
  yield readmeIn(graph, folder);
  if (!SOURCE_FOLDER.test(folder) || folderOf(folder) === ".") return;
  yield* descriptionsIn(graph, folderOf(folder));
  yield readmeIn(graph, folderOf(folder));
}

function* commentsIn(graph: Graph, folder: string): Generator<string> {
  const code = (graph.modules.get(folder)?.files ?? [])
    .filter((path) => folderOf(path) === folder && graph.languageOf(path) && graph.testRole(path) !== "test");
  // Any file of a Go package may hold its comment.
  const others = code.filter((path) => !isEntry(path) && (code.length === 1 || path.endsWith(".go")));
  for (const path of [...code.filter(isEntry), ...others]) {
    const head = headOf(graph, path);
    yield* fileComments(path, head);
    const included = /^#!\[doc = include_str!\("(.+)"\)\]/m.exec(head)?.[1];
    if (included) yield introductionOf(headOf(graph, resolvePath(folder, included) ?? ""));
  }
}

function* descriptionsIn(graph: Graph, folder: string): Generator<string> {
  const gemspecs = graph.modules.get(folder)?.files.filter((path) => path.endsWith(".gemspec")) ?? [];
  const manifests = [
    ...Object.entries(MANIFESTS).map(([name, read]) => [childOf(folder, name), read] as const),
    ...gemspecs.map((path) => [path, fromAssignment] as const),
  ];
  for (const [path, read] of manifests.filter(([path]) => graph.snapshot.files.has(path))) {
    const description = read(headOf(graph, path, path.endsWith(".json") ? Infinity : HEAD_BYTES));
    if (typeof description === "string") yield description.slice(0, HEAD_BYTES).trim();
  }
}

function readmeIn(graph: Graph, folder: string): string {
  const readme = READMES.map((name) => childOf(folder, name)).find((path) => graph.snapshot.files.has(path));
  return readme ? introductionOf(headOf(graph, readme)) : "";
}
