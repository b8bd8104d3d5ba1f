// JUnit XML has no agreed way to name a test's file. Each dialect leaves a different trace of it.

import { JVM_EXTENSIONS, jvmClasses } from "../../gate/checks/mod.ts";
import { extensionOf, folderOf, isWithin, memoize, nameOf, relativePath } from "../../host/mod.ts";
import { elementsAt, type XmlElement } from "../../host/parsing/mod.ts";
import { titleFinder } from "./declared_titles.ts";
import type { FileFinder } from "./file_finder.ts";
import { OUTSIDE_TESTS } from "./reader.ts";

type Attributes = Readonly<Record<string, string>>;

/** Where a test is declared, and the titles that lead to it from there. */
export interface Place {
  readonly file?: string;
  readonly titles: readonly string[];
  /** Whether the file was found by the titles. It stays out of the id, which must not rest on other files' text. */
  readonly inferred?: boolean;
}

/** Places test cases, given the suites around them from the outermost in. */
export function junitPlacer(files: FileFinder): (testcase: Attributes, suites: readonly XmlElement[]) => Place {
  const asPath = memoize((path: string | undefined) => files.file(path));
  const asTitled = memoize((title: string) => files.fileTitled(title));
  const asPython = memoize((dotted: string) => pythonModule(dotted, files));
  const asJvm = memoize((suite: XmlElement | undefined) => {
    const folder = mavenModule(suite, files);
    return memoize((qualified: string) => jvmClass(qualified, folder, files));
  });
  const byTitle = titleFinder(files);

  return ({ classname = "", name = "", file: named, filename }, suites) => {
    const suiteNames = suites.map(({ attributes }) => attributes.name ?? "");
    // pytest gives a module that does not load no class, and the module's name.
    const unloaded = classname === "" && suiteNames[0] === "pytest" && asPython(name);
    if (unloaded) return { file: unloaded.file, titles: [OUTSIDE_TESTS] };

    const titles = titlesOf(classname, name, suiteNames);
    const stated = [named, filename, ...suites.map(({ attributes }) => attributes.file)];
    const file = stated.map(asPath).find(Boolean) ?? [classname, ...suiteNames].map(asTitled).find(Boolean);
    if (file) return { file, titles: titles.filter((title) => asTitled(title) !== file) };

    const inClass = asPython(classname) ?? asJvm(suites.at(-1))(classname);
    if (inClass) return { file: inClass.file, titles: [...inClass.titles, name] };
    // With a display name for a class, only the suite has the real one.
    const inSuite = asJvm(suites.at(-1))(suiteNames.at(-1) ?? "");
    if (inSuite) return { file: inSuite.file, titles };
    return { file: byTitle(titles.flatMap((title) => title.split(" > "))), titles, inferred: true };
  };
}

/** Suites are titles only where a case has no class of its own. Otherwise their names repeat it, or name the run. */
function titlesOf(classname: string, name: string, suiteNames: readonly string[]): string[] {
  // Deno's class for a step is the library that declared it, with its version.
  if (/^(ext|https?|jsr|npm|node):/.test(classname)) return [name];
  // Node's class is "test" or the suite's name, whatever its depth.
  if (classname === "" || classname === "test" || (suiteNames.length > 1 && classname === suiteNames.at(-1))) {
    return [...suiteNames, name];
  }
  return classname === name ? [name] : [classname, name];
}

/** pytest's class is the file's path from its root folder, with dots, and then any classes in the file. */
function pythonModule(dotted: string, files: FileFinder): Place | undefined {
  const parts = dotted.split(".");
  for (let length = parts.length; length > 0; length--) {
    const module = parts.slice(0, length).join(".");
    const candidates = files.listing.named(`${parts[length - 1]}.py`)
      .filter((path) => `.${moduleName(path)}`.endsWith(`.${module}`));
    const exactlyFrom = (folder: string): string | undefined =>
      files.only(candidates.filter((path) => moduleName(relativePath(folder, path)) === module));
    const file = exactlyFrom(files.cwd) ?? exactlyFrom(".") ?? files.only(candidates);
    const classes = parts.slice(length);
    if (file && classes.slice(0, 1).every((name) => files.text(file).includes(name))) return { file, titles: classes };
  }
}

function moduleName(path: string): string {
  return path.slice(0, -".py".length).replaceAll("/", ".");
}

function jvmClass(qualified: string, folder: string, files: FileFinder): Place | undefined {
  const [outer = "", ...nested] = qualified.split("$");
  const path = outer.replaceAll(".", "/");
  const declaring = (sources: readonly string[]): string[] =>
    sources.filter((file) => isWithin(folder, file) && jvmClasses(file, files.text(file)).includes(outer));
  const namedForIt = declaring(JVM_EXTENSIONS.flatMap((extension) => files.listing.named(nameOf(path) + extension)));
  if (namedForIt.length > 0) {
    const file = files.only(namedForIt);
    return file === undefined ? undefined : { file, titles: nested };
  }
  // A file may hold further classes beside the one that it is named for.
  const inPackage = (file: string): boolean =>
    JVM_EXTENSIONS.includes(extensionOf(file)) && folderOf(file).endsWith(`/${folderOf(path)}`);
  const file = files.only(declaring(path.includes("/") ? files.listing.paths.filter(inPackage) : []));
  return file === undefined ? undefined : { file, titles: [nameOf(path), ...nested] };
}

/** Surefire records its module's folder, which tells apart equal classes in two modules. */
function mavenModule(suite: XmlElement | undefined, files: FileFinder): string {
  const all = suite ? elementsAt(suite, "properties", "property") : [];
  const folder = all.find(({ attributes }) => attributes.name === "basedir")?.attributes.value;
  return (folder && files.place(folder)) || ".";
}
