// What the graph knows of files that no scanner reads.

import { extensionOf, nameOf } from "../host/mod.ts";
import { anyOf, words } from "./names.ts";

const EXTENSIONS: Readonly<Record<string, string>> = {
  "Ada": ".adb .ads",
  "Bats": ".bats",
  "C#": ".cs .razor .cshtml",
  "Clojure": ".clj .cljs .cljc",
  "CoffeeScript": ".coffee",
  "Crystal": ".cr",
  "Cython": ".pyx .pxd",
  "Dart": ".dart",
  "Elixir": ".ex .exs",
  "Elm": ".elm",
  "Erlang": ".erl .hrl",
  "F#": ".fs .fsx .fsi",
  "Fortran": ".f .f90 .f95",
  "Gleam": ".gleam",
  "Groovy": ".groovy",
  "Haskell": ".hs .lhs",
  "Julia": ".jl",
  "Jupyter": ".ipynb",
  "Lisp": ".lisp .el .scm .rkt",
  "Lua": ".lua",
  "Nim": ".nim",
  "OCaml": ".ml .mli",
  "Objective-C": ".m .mm",
  "PHP": ".php",
  "Perl": ".pl .pm .t",
  "R": ".r .R",
  "Scala": ".scala",
  "Solidity": ".sol",
  "Swift": ".swift",
  "Terraform": ".tf",
  "Visual Basic": ".vb",
  "Zig": ".zig",
};

/** The languages that are recognised and not scanned, by extension. */
export const OTHER_LANGUAGES: ReadonlyMap<string, string> = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, extensions]) => [...words(extensions)].map((ending) => [ending, name])),
);

/** Names of the files that mark a package's root in those languages. */
export const OTHER_MANIFEST: RegExp = anyOf(
  /^(composer\.json|mix\.exs|Package\.swift|pubspec\.yaml|build\.sbt|build\.zig|rebar\.config|dune-project|elm\.json)$/,
  /^(deps\.edn|project\.clj|Project\.toml|gleam\.toml|shard\.yml|foundry\.toml|cpanfile|DESCRIPTION)$/,
  /\.(cabal|nimble|rockspec|sln)$/,
);

/** Names of their lockfiles, and of configuration that belongs to no one language. */
export const OTHER_CONFIGURATION: RegExp = anyOf(
  /^(composer\.lock|mix\.lock|Package\.resolved|pubspec\.lock|stack\.yaml|global\.json|Directory\.\w+\.props)$/,
  /^(\.tool-versions|\.?mise\.toml|flake\.(nix|lock)|\.env(\.[\w.]+)?)$/,
);

const SCRIPTS = words(".sh .bash .zsh .fish .ksh .ps1 .bat .cmd");

/** Whether a file is a shell script, by its name. */
export function isScript(path: string): boolean {
  return SCRIPTS.has(extensionOf(path));
}

/** Whether code in one of those languages is named like a test. */
export function isOtherTest(path: string): boolean {
  return /^test[-_]|([-_.](tests?|spec)|[a-z\d](Tests?|Spec|Suite))\.\w+$|\.(t|bats)$/.test(nameOf(path));
}
