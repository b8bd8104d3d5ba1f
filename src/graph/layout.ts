import {
  childOf,
  extensionOf,
  folderOf,
  foldersAbove,
  globMatcher,
  memoize,
  nameOf,
  type PathMatcher,
  treeMatcher,
} from "../host/mod.ts";
import type { FileIndex } from "./file_index.ts";
import type { GraphSettings } from "./graph.ts";
import { isDocument, isProse, isSetting } from "./inert.ts";
import type { Group, Language } from "./language.ts";
import { isOtherTest, isScript, OTHER_CONFIGURATION, OTHER_LANGUAGES, OTHER_MANIFEST } from "./other_languages.ts";
import { LIKELY_TEST_FOLDER, RUNNER_CONFIGURATION, TEST_FOLDERS } from "./test_names.ts";
import { type Tool, toolOf } from "./tool_settings.ts";

/** A kind of code: its name, and its scanner if it has one. */
export interface Dialect {
  readonly name: string;
  readonly language?: Language;
}

/** What each file and folder is, as far as names and places tell. No content is read. */
export class Layout {
  /** Every code file, idle ones too. */
  readonly code = new Map<string, Dialect>();
  /** Files that are inert unless code reads them. */
  readonly idle = new Set<string>();
  /** Manifests, lockfiles and tool configuration that have code to apply to. */
  readonly configuration = new Set<string>();
  readonly manifests = new Set<string>();
  /** The idle files that are prose written for its own sake, which code may read: no notice, picture or setting. */
  readonly documents = new Set<string>();
  /** The idle files that set up a linter, a commit hook or the like. */
  readonly toolSettings = new Map<string, Tool>();
  readonly tests = new Set<string>();
  readonly codeFolders = new Set<string>();
  /** The module that holds the files of a folder. */
  readonly moduleAt: (folder: string) => string;

  /** Code folders whose code is more than configuration. */
  readonly #sourceFolders = new Set<string>();
  readonly #aboveCode = new Set<string>();
  readonly #aboveTests = new Set<string>();
  readonly #packages = new Set<string>();

  constructor(readonly index: FileIndex, settings: GraphSettings, languages: readonly Language[]) {
    this.moduleAt = moduleFinder(this.codeFolders, settings.modules.depth);
    const dialects = dialectsOf(languages);
    const isInertByPolicy = treeMatcher(settings.inert);
    const testGlobs = settings.tests.map(globMatcher);
    const asDeclaredTest = declaredTests(settings.tests);
    const roleOfName = memoize((name: string) => roleOf(name, languages));
    const isRoot = (folder: string): boolean =>
      index.filesIn(folder).some((at) => roleOfName(nameOf(at)) === "manifest");
    const configuring: string[] = [];

    for (const path of index.paths) {
      const role = roleOfName(nameOf(path));
      const named = dialects.get(extensionOf(path)) ?? (role ? undefined : asDeclaredTest(path));
      const dialect = named && this.#isPlainFile(path) ? named : undefined;
      if (dialect) this.code.set(path, dialect);
      // Scripts that CI runs are code like any other: they may have tests.
      if (isInertByPolicy(path) || (!dialect && isSetting(path))) {
        this.idle.add(path);
        continue;
      }
      const tool = toolOf(path, isRoot);
      if (tool) {
        this.toolSettings.set(path, tool);
        this.idle.add(path);
        continue;
      }
      if (role) configuring.push(path);
      if (dialect) this.#addCode(path, role === undefined);
      if (dialect && !role && isTest(path, dialect, testGlobs)) this.#addTest(path);
    }
    for (const path of configuring.filter((path) => this.#aboveCode.has(folderOf(path)))) {
      this.configuration.add(path);
      if (roleOfName(nameOf(path)) !== "manifest") continue;
      this.manifests.add(path);
      this.#packages.add(folderOf(path));
    }
    for (const path of index.paths) {
      if (this.code.has(path) || this.idle.has(path) || !isProse(path) || this.isInTestFolder(folderOf(path))) continue;
      this.idle.add(path);
      if (isDocument(path)) this.documents.add(path);
    }
  }

  /** The folder of the code that the data in a folder belongs to. */
  readonly ownerAt: (folder: string) => string | undefined = memoize((folder: string) =>
    nearest(folder, this.#sourceFolders)
  );

  /** The folder of the nearest manifest, or else the root. */
  readonly packageAt: (folder: string) => string = memoize((folder: string) => nearest(folder, this.#packages) ?? ".");

  /** Whether a folder is a test folder, or lies in one. */
  readonly isInTestFolder: (folder: string) => boolean = memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].some((above) => this.#isTestFolder(above))
  );

  /** Everything below a folder that is not idle. Groups nest as folders do, so that all of them together are linear. */
  readonly everythingUnder: (folder: string) => Group = memoize((folder: string) => ({
    name: folder === "." ? "everything in the project" : `everything under ${folder}`,
    isWholePackage: this.packageAt(folder) === folder,
    members: () => [...this.liveFilesIn(folder), ...this.index.foldersIn(folder).map(this.everythingUnder)],
  }));

  /** The files in a folder that are not idle. If the folder is a link or submodule, that counts too. */
  liveFilesIn(folder: string): string[] {
    const own = this.index.snapshot.files.has(folder) ? [folder] : [];
    return own.concat(this.index.filesIn(folder).filter((path) => !this.idle.has(path)));
  }

  /** Whether there is code in or below a folder. */
  holdsCode(folder: string): boolean {
    return this.#aboveCode.has(folder);
  }

  /** Whether a file is configuration that all code or all tests below it depend on, so that its guesses would spread. */
  appliesToAll(path: string): boolean {
    return (this.configuration.has(path) && nameOf(path) !== "conftest.py") || this.toolSettings.has(path);
  }

  /** Whether data is a shell script, or a program with no extension. */
  isRun(path: string): boolean {
    return isScript(path) || (extensionOf(path) === "" && this.index.snapshot.files.get(path)?.kind === "executable");
  }

  #isPlainFile(path: string): boolean {
    const { files } = this.index.snapshot;
    const entry = files.get(path);
    const kind = entry?.kind === "link" ? files.get(this.index.follow(path).path ?? "")?.kind : entry?.kind;
    return kind === "file" || kind === "executable";
  }

  #addCode(path: string, isSource: boolean): void {
    this.codeFolders.add(folderOf(path));
    if (isSource || nameOf(path) === "conftest.py") this.#sourceFolders.add(folderOf(path));
    addFoldersAbove(path, this.#aboveCode);
  }

  #addTest(path: string): void {
    this.tests.add(path);
    addFoldersAbove(path, this.#aboveTests);
  }

  #isTestFolder(folder: string): boolean {
    // Below a JVM main source root, folders are the names of shipped packages.
    if (/(^|\/)src\/main\//.test(folder)) return false;
    const name = nameOf(folder);
    if (TEST_FOLDERS.has(name)) return true;
    if (!LIKELY_TEST_FOLDER.test(name) || !this.#aboveTests.has(folder)) return false;
    return name !== "testing" || !(this.#packages.has(folder) || this.#isShippedPackage(folder));
  }

  #isShippedPackage(folder: string): boolean {
    return this.index.isFile(childOf(folderOf(folder), "__init__.py"));
  }
}

/** Finds the module that holds the files of a folder. */
export function moduleFinder(codeFolders: ReadonlySet<string>, depth: number | undefined): (folder: string) => string {
  return memoize((folder: string) => {
    const home = nearest(folder, codeFolders) ?? ".";
    return depth === undefined ? home : home.split("/").slice(0, depth).join("/") || ".";
  });
}

function dialectsOf(languages: readonly Language[]): Map<string, Dialect> {
  const dialects = new Map<string, Dialect>();
  for (const [extension, name] of OTHER_LANGUAGES) dialects.set(extension, { name });
  for (const language of languages) {
    for (const [extension, name] of Object.entries(language.extensions)) dialects.set(extension, { name, language });
  }
  return dialects;
}

/** A glob such as `tests/*.sh` spells out a kind of file. What it matches is run, and so is code whatever its kind. */
function declaredTests(lists: GraphSettings["tests"]): (path: string) => Dialect | undefined {
  const matchersOf = memoize((extension: string) =>
    lists.filter((globs) => globs.some((glob) => glob.endsWith(extension) && !glob.startsWith("!")))
      .map((globs) => globMatcher(globs.filter((glob) => glob.endsWith(extension) || glob.startsWith("!"))))
  );
  return (path) => {
    const extension = extensionOf(path);
    if (extension === "" || !matchersOf(extension).some((matches) => matches(path))) return undefined;
    return { name: isScript(path) ? "Shell" : extension };
  };
}

function roleOf(name: string, languages: readonly Language[]): "manifest" | "configuration" | undefined {
  if (OTHER_MANIFEST.test(name) || languages.some((language) => language.isManifest(name))) return "manifest";
  const configures = OTHER_CONFIGURATION.test(name) || RUNNER_CONFIGURATION.test(name) ||
    languages.some((language) => language.isConfiguration(name));
  return configures ? "configuration" : undefined;
}

function isTest(path: string, { language }: Dialect, globs: readonly PathMatcher[]): boolean {
  if (language ? language.isTest(path) : isOtherTest(path)) return true;
  // A glob that takes in a Rust library's files means their inline tests: the files are source all the same.
  return extensionOf(path) !== ".rs" && globs.some((matches) => matches(path));
}

function nearest(folder: string, among: ReadonlySet<string>): string | undefined {
  return among.has(folder) ? folder : foldersAbove(folder).find((above) => among.has(above));
}

function addFoldersAbove(path: string, folders: Set<string>): void {
  for (const folder of foldersAbove(path)) {
    if (folders.has(folder)) return;
    folders.add(folder);
  }
}
