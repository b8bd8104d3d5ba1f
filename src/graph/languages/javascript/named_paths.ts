// From a path that code spells out or builds to the files that it may read or run.

import { childOf, folderOf, isWithin, resolvePath } from "../../../host/mod.ts";
import type { Group } from "../../language.ts";
import { filesBelow } from "../mentions.ts";
import { isScriptFile } from "./conventions.ts";
import type { Files } from "./files.ts";
import { type Project, stemOf } from "./project.ts";
import { ANY, HERE } from "./reference.ts";

const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|lib)\/.*\.[cm]?js$/;

/** The code that holds a path. */
export interface Reader {
  readonly folder: string;
  readonly seesTests: boolean;
}

/** What a path names, as seen from a folder. Unless it starts from there, it may start from any working folder. */
export function namedByPath(project: Project, files: Files, written: string, reader: Reader): (string | Group)[] {
  const { folder } = reader;
  const name = written.replace(/[*{].*?(?=\.\w+$|$)/, ANY).replace(/\?.*/, "");
  if (name.startsWith(HERE)) return namedAt(project, files, resolvePath(folder, name.slice(1)), reader, true);
  const known = name.startsWith(`${ANY}/`) ? name.slice(2) : name;
  const fixed = known.includes(ANY) ? known.slice(0, known.lastIndexOf("/", known.indexOf(ANY)) + 1) : known;
  if (known.startsWith("/") || !/[^./]/.test(fixed)) return [];
  const first = fixed.split("/").find((part) => /[^.]/.test(part))!;
  if (!project.isStem(stemOf(first)) && !BUILD_OUTPUT.test(known)) return [];
  // `a/../b` leads nowhere unless `a` is there.
  const entered = /^([^.][^/]*)\/\.\./.exec(known)?.[1];
  const bases = project.workingFolders(folder).filter((base) =>
    !entered || project.tree.isFolder(childOf(base, entered))
  );
  return bases.flatMap((base) =>
    namedAt(project, files, resolvePath(base, known), reader, known.startsWith(".") && base === folder)
  );
}

function namedAt(
  project: Project,
  files: Files,
  path: string | undefined,
  reader: Reader,
  isSure: boolean,
): (string | Group)[] {
  const { tree } = project;
  if (path === undefined) return [];
  if (path.includes(ANY)) {
    const folder = folderOf(path.slice(0, path.indexOf(ANY) + 1));
    const isOpen = path.startsWith(childOf(folder, ANY)) && !/\.\w+$/.test(path);
    return isOpen ? namedAt(project, files, folder, reader, false) : [files.matching(path, false) ?? []].flat();
  }
  if (tree.isFile(path)) return [path];
  if (tree.isFolder(path)) {
    if (!isWithin(path, reader.folder)) return [filesBelow(tree, path)];
    // In a folder around itself, code is most likely not after the prose, nor the product after the tests.
    return [reader.seesTests ? tree.everythingUnder(path) : project.product(path)];
  }
  const modules = isSure || isScriptFile(path) ? files.at(path) : [];
  if (modules.length > 0 || !BUILD_OUTPUT.test(path) || path.includes("node_modules/")) return [...modules];
  const sources = files.sourcesOf(path);
  if (sources.length > 0) return [...sources];
  const root = project.packageRoot(project.nearestFolder(path));
  const isBesideManifest = project.manifestsIn(root).length > 0 &&
    /^(?:dist|build|out|lib)\//.test(path.slice(root === "." ? 0 : root.length + 1));
  return isBesideManifest && (isSure || root === project.packageRoot(reader.folder)) ? [files.buildInputs(path)] : [];
}
