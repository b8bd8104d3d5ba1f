import { folderOf, foldersAbove, nameOf } from "../../../host/mod.ts";
import type { Group, Tree } from "../../language.ts";
import { once } from "../../traces.ts";
import { groupOf } from "../mentions.ts";

const BUILD_FILE =
  /^(CMakeLists\.txt|CMakePresets\.json|(GNUm|M|m)akefile(\.am|\.in)?|configure(\.ac|\.in)?|meson(\.build|\.options|_options\.txt)|(BUILD|WORKSPACE|MODULE)(\.bazel)?|\.bazelrc|SConstruct|SConscript|xmake\.lua|premake5\.lua|conanfile\.(txt|py)|vcpkg\.json|Kbuild|Kconfig|compile_flags\.txt|\.clang-(tidy|format))$/;
const FRAGMENT = /\.(cmake|mk|mak|m4|bzl|ld|lds|wrap|vcxproj|props)$/;

/** Whether a file of this name tells a build system how to compile the code below it. */
export function isBuildFile(name: string): boolean {
  return BUILD_FILE.test(name);
}

/** What the build says beyond the files above each source file. */
export interface Build {
  /** Included fragments, and build files with no C below them, which must be for code elsewhere. */
  readonly shared: Group;
  /** The build files that name a header, and so may write it. */
  writersOf(header: string): readonly string[];
}

/** Finds a tree's build files. They are programs, and are not run: only their place and their words count. */
export function buildOf(tree: Tree): Build {
  const files = once(() => tree.paths().filter((path) => isBuildFile(nameOf(path)) || FRAGMENT.test(path)));
  const headers = once(() => {
    const named = new Map<string, string[]>();
    for (const file of files()) {
      const words = new Set(tree.text(file)?.match(/[\w.+-]+/g));
      for (const word of words) if (/\.h\w*$/.test(word)) named.getOrInsert(word, []).push(file);
    }
    return named;
  });
  const shared = groupOf("the shared build files of C and C++", () => {
    const withCode = new Set([...tree.scans.keys()].flatMap((path) => [...foldersAbove(path)]));
    const isElsewhere = (file: string): boolean =>
      !withCode.has(folderOf(file)) && !/(^|\/)(docs?|man|po)\//.test(file);
    return files().filter((file) => FRAGMENT.test(file) || isElsewhere(file));
  });
  return { shared, writersOf: (header) => headers().get(nameOf(header)) ?? [] };
}
