// Imports as TypeScript's parser finds them and its resolver places them. Nothing need be installed in the checkout:
// the links that a package manager would make between its packages are supplied, and a Deno workspace becomes `paths`.

import ts from "npm:typescript@5.9.3";
import { memoize } from "../../src/host/collections.ts";
import { dirname, join, relative, resolve, sep } from "../../src/host/libraries/os_path.ts";

const LENIENT: ts.CompilerOptions = { allowJs: true, resolveJsonModule: true };
const BUNDLER: ts.CompilerOptions = {
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};

/** The literal names that a file imports or requires, in its code and its JSDoc types. */
export function importedNames(file: ts.SourceFile): string[] {
  const names: string[] = [];
  const isJavaScript = /\.[cm]?jsx?$/.test(file.fileName);
  const visit = (node: ts.Node): void => {
    const name = specifierOf(node);
    if (name && ts.isStringLiteralLike(name)) names.push(name.text);
    if (isJavaScript) (node as { jsDoc?: ts.Node[] }).jsDoc?.forEach(visit);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return names;
}

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJSDocImportTag(node)) {
    return node.moduleSpecifier;
  }
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  if (!ts.isCallExpression(node)) return undefined;
  const isRequire = ts.isIdentifier(node.expression) && node.expression.text === "require";
  return isRequire || node.expression.kind === ts.SyntaxKind.ImportKeyword ? node.arguments[0] : undefined;
}

/** The imports among a checkout's tracked scripts. */
export async function edges(checkout: string, _args: string[]): Promise<[from: string, to: string][]> {
  const listing = await new Deno.Command("git", { args: ["ls-files", "-z"], cwd: checkout }).output();
  const tracked = new TextDecoder().decode(listing.stdout).split("\0").map((path) => join(checkout, path));
  const host = linkingHost(tracked.filter((path) => path.endsWith(`${sep}package.json`)));
  const denoPaths = pathsOfDeno(checkout);
  const inCheckout = (path: string): string => relative(checkout, path).replaceAll(sep, "/");

  return tracked.filter((path) => /\.(?:[cm]?[jt]s|[jt]sx)$/.test(path)).flatMap((path) => {
    const file = ts.createSourceFile(path, ts.sys.readFile(path) ?? "", ts.ScriptTarget.Latest);
    const own = optionsFor(path, checkout);
    const options = {
      ...own,
      ...LENIENT,
      paths: { ...denoPaths, ...own.paths },
      pathsBasePath: own.pathsBasePath ?? checkout,
    };
    const resolved = importedNames(file).flatMap((name) =>
      ([ts.ModuleKind.ESNext, ts.ModuleKind.CommonJS] as const).flatMap((mode) =>
        ts.resolveModuleName(name, path, options, host, undefined, undefined, mode).resolvedModule?.resolvedFileName ??
          []
      )
    );
    const referenced = file.referencedFiles.map(({ fileName }) => ts.resolveTripleslashReference(fileName, path));
    return [...resolved, ...referenced].map((to): [string, string] => [inCheckout(path), inCheckout(to)]);
  });
}

// deno-lint-ignore no-explicit-any -- as TypeScript types it
const readJson = memoize((path: string): any => ts.readConfigFile(path, ts.sys.readFile).config ?? {});

const parsedConfig = memoize((path: string) =>
  ts.parseJsonConfigFileContent(readJson(path), ts.sys, dirname(path), undefined, path)
);

/** As an editor chooses them: those of the nearest configuration, or of a project that it references. */
function optionsFor(path: string, checkout: string): ts.CompilerOptions {
  const nearest = ts.findConfigFile(dirname(path), ts.sys.fileExists) ??
    ts.findConfigFile(dirname(path), ts.sys.fileExists, "jsconfig.json");
  if (!nearest?.startsWith(checkout)) return BUNDLER;
  const config = parsedConfig(nearest);
  const referenced = (config.projectReferences ?? []).map(ts.resolveProjectReferencePath).map(parsedConfig);
  const { options } = referenced.find(({ fileNames }) => fileNames.includes(path)) ?? config;
  return options.moduleResolution === undefined ? { ...options, ...BUNDLER } : options;
}

/** A file system in which `node_modules/NAME` leads to the package that a manifest's dependency means. */
function linkingHost(manifests: string[]): ts.ModuleResolutionHost {
  const byName = new Map(manifests.map((path) => [readJson(path).name, dirname(path)]));
  const real = (path: string): string => {
    const [, owner, name, rest] = /^(.*)\/node_modules\/((?:@[^/]+\/)?[^/]+)(.*)$/.exec(path) ?? [];
    if (!owner || !name) return path;
    const { dependencies, devDependencies } = readJson(join(owner, "package.json"));
    const [protocol, target = ""] = String(dependencies?.[name] ?? devDependencies?.[name]).split(":");
    if (protocol === "file" || protocol === "link") return resolve(owner, target) + rest;
    return protocol === "workspace" && byName.has(name) ? byName.get(name) + rest! : path;
  };
  return {
    fileExists: (path) => ts.sys.fileExists(real(path)),
    readFile: (path) => ts.sys.readFile(real(path)),
    realpath: real,
  };
}

function pathsOfDeno(checkout: string): ts.MapLike<string[]> {
  const members: string[] = readJson(join(checkout, "deno.json")).workspace ?? [];
  return Object.fromEntries(members.flatMap((member) => {
    const { name, exports = {} } = readJson(join(checkout, member, "deno.json"));
    const entries = Object.entries<string>(typeof exports === "string" ? { ".": exports } : exports);
    return entries.map(([subpath, target]) => [name + subpath.slice(1), [join(checkout, member, target)]]);
  }));
}
