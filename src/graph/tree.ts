// A snapshot as resolvers see it. Each look at it is noted as a fact, or is a question.

import { extensionOf, folderOf, nameOf } from "../host/mod.ts";
import type { Guesses } from "./guesses.ts";
import type { Group, Scans, Tree } from "./language.ts";
import { type Answer, memoize, type Recorder } from "./traces.ts";

/** What the trees of all languages have in common. */
export interface SharedTree extends Omit<Tree, "scans"> {
  /** The files that depending on a path depends on: what it leads to, and the links on the way. */
  destinations(path: string): string[];
}

/** Whether a text has any of some words, which are parted by spaces. */
export const searchFor: (words: string) => RegExp = memoize((words: string) =>
  new RegExp(`(?<![\\w$])(?:${words.split(" ").map(RegExp.escape).join("|")})(?![\\w$])`)
);

/** The tree of a layout. */
export function sharedTree(guesses: Guesses, recorder: Recorder): SharedTree {
  const { layout, layout: { index } } = guesses;
  const [readFile, readText, readSearch] = [
    recorder.reader("file"),
    recorder.reader("text"),
    recorder.reader("search"),
  ];
  const [readUnder, readNamed] = [recorder.reader("under"), recorder.reader("named")];

  /** Facts are about the place that a path leads to. */
  function noted<Value>(read: (key: string) => void, look: (path: string) => Value): (path: string) => Value {
    return (path) => (read(index.real(path) ?? path), look(path));
  }
  /** The layout follows from all paths together, yet few changes of paths alter any one answer. */
  function aboutLayout<Found extends Answer>(name: string, find: (key: string) => Found): typeof find {
    return recorder.question(name, (key) => (readUnder("."), find(key)));
  }

  const isPackage = aboutLayout("is a package", (folder) => layout.packageAt(folder) === folder);
  const packageAt = aboutLayout("package at", layout.packageAt);
  const isInTestFolder = aboutLayout("is in a test folder", layout.isInTestFolder);
  const isNamed = aboutLayout("names a file", (name) => index.filesNamed(name).length > 0);
  const liveFilesIn = aboutLayout("live files in", (folder) => layout.liveFilesIn(folder));
  const foldersIn = aboutLayout("folders in", (folder) => [...index.foldersIn(folder)]);
  const nativeFiles = aboutLayout("native files", () => guesses.nativeFiles());
  const filesEndingIn = aboutLayout("files ending in", (key) => {
    const [folder = "", text = ""] = key.split(/\0(.*)/s);
    return guesses.filesEndingIn(folder, text);
  });
  const everythingUnder = memoize((folder: string): Group => ({
    name: layout.everythingUnder(folder).name,
    isWholePackage: isPackage(folder),
    members: () => [...liveFilesIn(folder), ...foldersIn(folder).map(everythingUnder)],
  }));

  return {
    paths: () => (readUnder("."), index.paths),
    isFile: noted(readFile, (path) => index.isFile(path)),
    isFolder: noted(recorder.reader("folder"), (path) => index.isFolder(path)),
    filesIn: noted(recorder.reader("in"), (folder) => index.filesIn(folder)),
    filesUnder: noted(readUnder, (folder) => index.filesUnder(folder)),
    filesNamed: (name) => (readNamed(name), index.filesNamed(name)),
    text: noted(readText, (path) => index.text(path)),
    hasAnyWord(path, words) {
      const isFound = searchFor(words).test(index.text(path) ?? "");
      readSearch(`${index.real(path) ?? path}\0${words}\0${isFound}`);
      return isFound;
    },
    isTest: (path) => (readFile(path), layout.tests.has(path)),
    everythingUnder,
    packageAround: (path) => everythingUnder(packageAt(folderOf(path))),
    endingIn(folder, text) {
      if (extensionOf(text) === "" || !isNamed(nameOf(text))) return undefined;
      const root = packageAt(folder) === "." ? "the project" : packageAt(folder);
      const name = `the files named ${text} in ${root}${isInTestFolder(folder) ? ", tests included" : ""}`;
      return { name, members: () => filesEndingIn(`${folder}\0${text}`) };
    },
    nativeCode: { name: guesses.nativeCode.name, members: () => nativeFiles("") },
    question: (name, compute) => recorder.question(name, compute),
    destinations: noted(readFile, (path) => index.destinations(path)),
  };
}

/** The tree of one language. `all` is the key of the facts about all of its scans together. */
export function treeOf(shared: SharedTree, scans: Scans, all: string, recorder: Recorder): Tree {
  const [readScan, readScanned] = [recorder.reader("scan"), recorder.reader("scanned")];
  const noted: Scans = {
    has: (path) => (readScanned(path), scans.has(path)),
    get: (path) => (readScan(path), scans.get(path)),
    keys: () => (readScanned(all), scans.keys()),
    [Symbol.iterator]: () => (readScan(all), scans[Symbol.iterator]()),
  };
  return { ...shared, scans: noted };
}
