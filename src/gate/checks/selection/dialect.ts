// How each kind of runner is told which tests to run.

import {
  childOf,
  extensionOf,
  folderOf,
  foldersAbove,
  isWithin,
  memoize,
  nameOf,
  once,
  type PathMatcher,
  relativePath,
  resolvePath,
} from "../../../host/mod.ts";
import type { Check } from "../../policy/check.ts";
import { JVM_EXTENSIONS, jvmClasses } from "./jvm.ts";
import type { Listing } from "./listing.ts";
import { cargoPackageIn } from "./manifest.ts";
import { OUTPUT_PLACEHOLDER, programOf } from "./words.ts";

/** A runner's way to name tests. */
export interface Dialect {
  /** The flags that may stand before a name, the usual one first. */
  readonly flags?: readonly string[];
  /** Whether the runner wants all names in one argument, with commas between them. */
  readonly joins?: boolean;
  /** The names that make the runner take in a test file. None if it cannot. */
  namesOf(testFile: string): string[];
  /** What some names take in. Undefined if any of them is not plainly a file, folder, package or class. */
  takenInBy(names: readonly string[]): PathMatcher | undefined;
}

/** How a runner reads the paths that it is given. */
interface PathRules {
  /** Spells a path so that the runner takes it literally. */
  readonly escape?: (path: string) => string;
  readonly unescape?: (word: string) => string;
  /** Paths that the runner takes for something else, however they are spelled. */
  readonly misreads?: RegExp;
  /** Whether a folder stands only for the files directly in it. */
  readonly shallow?: boolean;
}

// The gate asks about one check for each claim, and a dialect may have read many sources.
const dialects = new WeakMap<Listing, WeakMap<Check, Dialect>>();

/** The dialect of a check's runner, told by its command. */
export function dialectOf(check: Check, listing: Listing): Dialect {
  return dialects.getOrInsert(listing, new WeakMap()).getOrInsertComputed(check, () => newDialect(check, listing));
}

function newDialect(check: Check, listing: Listing): Dialect {
  const cwd = resolvePath(".", check.cwd ?? ".") ?? ".";
  const programs = new Set(check.run.map(programOf));
  const runs = (...names: string[]): boolean => names.some((name) => programs.has(name));
  if (runs("go", "gotestsum", "richgo") || check.report === "go-json") return goPackages(cwd, listing);
  if (check.report === "unittest") return pythonModules(cwd, check.env?.PYTHONPATH ?? "", listing);
  if (runs("cargo", "cargo-nextest", "cross")) return cargoPackages(listing);
  if (runs("gradle", "gradlew")) return { ...classes(cwd, listing), flags: ["--tests"] };
  if (runs("mvn", "mvnw", "mvnd") || check.run.includes("-Dtest={tests}")) {
    return { ...classes(cwd, listing), joins: true };
  }
  return paths(cwd, listing, pathRules(runs, check.run));
}

function pathRules(runs: (...names: string[]) => boolean, run: readonly string[]): PathRules {
  if (runs("jest", "react-scripts", "playwright") && !run.includes("--runTestsByPath")) {
    return {
      escape: (path) => path.replace(/[$()*+?[\]^{|}]/g, "\\$&"),
      unescape: (word) => word.replace(/\\([$()*+?[\]^{|}])/g, "$1"),
    };
  }
  if (runs("node", "tsx") && run.includes("--test")) {
    return {
      escape: (path) => path.replace(/[[*?]|(?<=[+@!])\(/g, "[$&]"),
      unescape: (word) => word.replace(/\[([[*?(])\]/g, "$1"),
    };
  }
  if (runs("pytest")) return { misreads: /\[|::/ };
  if (runs("deno")) return { misreads: /[*?]/ };
  return { shallow: runs("mocha", "_mocha") && !run.includes("--recursive") };
}

function paths(cwd: string, listing: Listing, rules: PathRules): Dialect {
  const { escape = String, unescape = String, misreads, shallow } = rules;
  const pathOf = (name: string): string | undefined => {
    if (name === "" || /^[-@+!/]/.test(name) || misreads?.test(name) || escape(unescape(name)) !== name) return;
    const spellings = [unescape(name), name.replaceAll("\\", "/")].map((path) => resolvePath(cwd, path));
    return spellings.find((path) => path !== undefined && (listing.has(path) || listing.isFolder(path)));
  };
  return {
    namesOf(testFile) {
      const ways = [testFile, ...foldersAbove(testFile)].map((path) => relativePath(cwd, path));
      const way = ways.find((path) => !misreads?.test(path) && !OUTPUT_PLACEHOLDER.test(path)) ?? ".";
      // A runner would read a name that starts with a sign as a flag, a file of arguments or a negation.
      return [escape(/^[-@+!]/.test(way) ? `./${way}` : way)];
    },
    takenInBy(names) {
      const chosen = new Set(names.map(pathOf));
      if (chosen.has(undefined)) return undefined;
      return (file) => [file, ...shallow ? [folderOf(file)] : foldersAbove(file)].some((path) => chosen.has(path));
    },
  };
}

function goPackages(cwd: string, listing: Listing): Dialect {
  const folderNamed = (name: string): string | undefined => {
    const folder = /^\.\.?(\/|$)/.test(name) ? resolvePath(cwd, name.replace(/\/\.\.\.$/, "")) : undefined;
    return folder !== undefined && listing.isFolder(folder) ? folder : undefined;
  };
  // `...` stops at another module, and at the folders that Go ignores.
  const stops = (folder: string): boolean =>
    listing.has(childOf(folder, "go.mod")) || /^(testdata$|vendor$|[._])/.test(nameOf(folder));
  return {
    namesOf: (testFile) => [relativePath(cwd, folderOf(testFile)).replace(/^(?!\.\.?(\/|$))/, "./")],
    takenInBy(names) {
      const packages = new Set(names.map(folderNamed));
      const trees = new Set(names.filter((name) => name.endsWith("/...")).map(folderNamed));
      if (packages.has(undefined)) return undefined;
      return (file) =>
        packages.has(folderOf(file)) ||
        trees.has(foldersAbove(file).find((folder) => trees.has(folder) || stops(folder)));
    },
  };
}

/** A file is named as it is imported: from the innermost folder of the search path that holds it. */
function pythonModules(cwd: string, searchPath: string, listing: Listing): Dialect {
  const roots = [cwd, ...searchPath.split(/[:;]/).map((path) => resolvePath(cwd, path))];
  const namesOf = (file: string): string[] => {
    const root = foldersAbove(file).find((folder) => roots.includes(folder));
    const path = root === undefined ? "" : relativePath(root, file);
    return /^[^-.][^.]*\.py$/.test(path) ? [path.slice(0, -".py".length).replaceAll("/", ".")] : [];
  };
  return byName(namesOf, () => listing.paths);
}

function cargoPackages(listing: Listing): Dialect {
  const packageIn = memoize((folder: string) => cargoPackageIn(folder, listing));
  const namesOf = (file: string): string[] => [...foldersAbove(file)].flatMap((at) => packageIn(at) ?? []).slice(0, 1);
  return { flags: ["--package", "-p"], ...byName(namesOf, () => listing.named("Cargo.toml")) };
}

function classes(cwd: string, listing: Listing): Dialect {
  const isSource = (path: string): boolean => JVM_EXTENSIONS.includes(extensionOf(path));
  const namesOf = memoize((file: string) => isSource(file) ? jvmClasses(file, listing.text(file)) : []);
  return byName(namesOf, () => listing.paths.filter((path) => isWithin(cwd, path) && isSource(path)));
}

/** A dialect in which a file is taken in when all of its names are given. `sources` holds every name between them. */
function byName(namesOf: (file: string) => string[], sources: () => readonly string[]): Dialect {
  const known = once(() => new Set(sources().flatMap(namesOf)));
  return {
    namesOf,
    takenInBy(names) {
      const chosen = new Set(names);
      if (!chosen.isSubsetOf(known())) return undefined;
      return (file) => namesOf(file).length > 0 && namesOf(file).every((name) => chosen.has(name));
    },
  };
}
