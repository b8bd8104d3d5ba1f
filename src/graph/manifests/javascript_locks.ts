// The lockfiles of npm, pnpm, Yarn, Bun and Deno.

import { parseYaml, parseYamlDocuments } from "../../host/libraries/yaml.ts";
import { childOf, foldersAbove, isRecord, nameOf, resolvePath } from "../../host/mod.ts";
import { jsoncTree, tryJsonc, valueOf } from "../../host/parsing/mod.ts";
import {
  expectVersion,
  type Installation,
  type Installed,
  listOf,
  type Locked,
  type LockFormat,
  type Manifest,
  notLocked,
  type Table,
  tableOf,
  textOf,
  type WorkspaceFormat,
} from "./manifest.ts";

const REGISTRY = /^https:\/\/registry\.(npmjs\.org|yarnpkg\.com)$/;
const NEEDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
/** Settings name `babel-preset-a` and `@babel/preset-a` as `a`. */
const PLUGIN = /[-/](?:plugin|preset|config|environment|runner|reporter)-(.+)|^@types\/(.+)/;

const NPM = { locks: ["package.json"], recordsRanges: false, read: npmLock, workspace: hoisted(npmInstallation) };

export const JAVASCRIPT_LOCKS: readonly LockFormat[] = [
  { name: "package-lock.json", ...NPM },
  { name: "npm-shrinkwrap.json", ...NPM },
  {
    name: "pnpm-lock.yaml",
    locks: ["package.json", "pnpm-workspace.yaml"],
    recordsRanges: true,
    read: pnpmLock,
    // By default pnpm hoists to a folder that only NODE_PATH leads to, and its programs set that.
    workspace: hoisted(pnpmInstallation),
  },
  {
    name: "yarn.lock",
    locks: ["package.json"],
    recordsRanges: true,
    read: yarnLock,
    workspace: hoisted(yarnInstallation),
  },
  {
    name: "bun.lock",
    locks: ["package.json"],
    recordsRanges: true,
    read: bunLock,
    workspace: hoisted(bunInstallation),
  },
  // The binary form does not parse, and so always takes a person.
  { name: "bun.lockb", locks: ["package.json"], recordsRanges: true, read: bunLock },
  { name: "deno.lock", locks: ["deno.json", "deno.jsonc"], recordsRanges: true, read: denoLock },
];

function hoisted(read: WorkspaceFormat["read"]): WorkspaceFormat {
  return { isHoisted: true, read };
}

/** Parts "@scope/name@1.0", with or without a prefix such as "npm:". */
export function atVersion(text: string): [name: string, version: string] {
  const [, name = text, version = ""] = /^((?:\w+:\/?)?@?[^@]+)@(.*)$/.exec(text) ?? [];
  return [name, version];
}

function json(text: string): Table {
  return tableOf(tryJsonc(text) ?? valueOf(jsoncTree(text, "lockfile")));
}

/** A tarball counts as a registry's only if its address names this very package and version. */
function locked(name: string, version: string, resolved: unknown, ...checksums: unknown[]): Locked {
  const address = textOf(resolved)?.replace(/#.*/, "");
  const tail = `/${name}/-/${name.replace(/^@.*\//, "")}-${version}.tgz`;
  const source = address?.endsWith(tail) ? address.slice(0, -tail.length) : address;
  return {
    name,
    version,
    source: source && !REGISTRY.test(source) ? source : undefined,
    checksums: checksums.flatMap((each) => textOf(each)?.split(" ") ?? []),
  };
}

/** The names and ranges of all that an entry depends on. */
function rangesIn(entry: unknown): [name: string, range: unknown][] {
  return NEEDS.flatMap((section) => Object.entries(tableOf(tableOf(entry)[section])));
}

/** The names by which code, scripts and settings may ask for a package. */
function namesOf(name: string, entry?: unknown): string[] {
  const short = PLUGIN.exec(name)?.slice(1).filter((it) => it !== undefined) ?? [];
  return [name, ...short, ...Object.keys(tableOf(tableOf(entry).bin))];
}

/** TypeScript includes all of `node_modules/@types` unless it is told otherwise. */
function isGlobalTypes(name: string): boolean {
  return /^@types\/[^/]*$/.test(name);
}

function npmLock(text: string): Locked[] {
  const { packages, dependencies } = json(text);
  const nested = (table: unknown): [string, unknown][] =>
    Object.entries(tableOf(table)).flatMap((entry) => [entry, ...nested(tableOf(entry[1]).dependencies)]);
  const installed = Object.entries(tableOf(packages)).filter(([path]) => path.includes("node_modules/"));
  return (packages ? installed : nested(dependencies)).map(([path, entry]) => {
    const { version = "", resolved, integrity, name } = tableOf(entry);
    const folder = path.split("node_modules/").at(-1)!;
    const real = locked(textOf(name) ?? folder, String(version), resolved, integrity);
    return real.name === folder ? real : { ...real, name: folder, source: real.source ?? `npm:${real.name}` };
  });
}

/** Keys are folders, and a name is looked up from them as Node would. */
function npmInstallation(text: string): Installation {
  const { packages, dependencies: _forOlderNpm, ...header } = json(text);
  expectVersion(header.lockfileVersion, /^[23]$/);
  const entries = new Map(Object.entries(tableOf(packages)).map(([path, entry]) => [path || ".", tableOf(entry)]));
  const find = (from: string, name: string): string[] => {
    const path = [from, ...foldersAbove(from)].map((at) => childOf(at, `node_modules/${name}`))
      .find((at) => entries.has(at));
    return path === undefined ? [] : [entries.get(path)!.link ? String(entries.get(path)!.resolved) || "." : path];
  };
  return {
    common: [header, [...entries].filter(([, { link }]) => link)],
    packages: [...entries].filter(([, { link }]) => !link).map(([path, entry]): Installed => {
      const name = /.*node_modules\/(.*)/.exec(path)?.[1];
      return {
        id: path,
        names: namesOf(name ?? textOf(entry.name) ?? nameOf(path), entry),
        record: [path, entry],
        needs: rangesIn(entry).flatMap(([needed]) => find(path, needed)),
        folder: name === undefined ? path : undefined,
        loadsItself: isGlobalTypes(path.slice("node_modules/".length)),
      };
    }),
  };
}

/** Before version 6 of the format a slash stood before the version, and before 9 before the name. */
function pnpmKey(key: string): [name: string, version: string] {
  return atVersion(key.replace(/^\/(.*)\/(\d[^/_]*).*/, "$1@$2").replace(/^\/|\(.*/g, ""));
}

function pnpmLock(text: string): Locked[] {
  return parseYamlDocuments(text).flatMap((document) => Object.entries(tableOf(tableOf(document).packages))).map(
    ([key, entry]) => {
      const { integrity, tarball, repo, directory } = tableOf(tableOf(entry).resolution);
      return locked(...pnpmKey(key), tarball ?? repo ?? directory, integrity);
    },
  );
}

/** Each dependency is written with the key that it resolved to. A document before the last pins pnpm itself. */
function pnpmInstallation(text: string): Installation {
  const documents = parseYamlDocuments(text);
  const { importers, packages, snapshots, catalogs: _inImporters, time: _, ...header } = tableOf(documents.pop());
  expectVersion(header.lockfileVersion, /^(5\.[34]|6(\.[01])?|9(\.0)?)$/);
  const [projects, copies] = [tableOf(importers), tableOf(snapshots ?? packages)];
  const needsOf = (entry: unknown, from: string): string[] =>
    rangesIn({ ...tableOf(entry), peerDependencies: {} }).flatMap(([name, pin]) => {
      const to = String(isRecord(pin) ? pin.version : pin);
      if (!to.startsWith("link:")) {
        const keys = [`${name}@${to}`, `/${name}@${to}`, `/${name}/${to}`, to];
        return keys.find((key) => Object.hasOwn(copies, key)) ?? notLocked(name);
      }
      const folder = resolvePath(from, to.slice("link:".length));
      return folder !== undefined && Object.hasOwn(projects, folder) ? `link:${folder}` : [];
    });
  return {
    common: [header, documents],
    packages: [
      ...Object.entries(projects).map(([folder, record]) => (
        { id: `link:${folder}`, names: [folder], record, needs: needsOf(record, folder), folder }
      )),
      ...Object.entries(copies).map(([id, entry]) => {
        const published = snapshots ? tableOf(packages)[id.replace(/\(.*/, "")] : undefined;
        return { id, names: namesOf(pnpmKey(id)[0]), record: [id, entry, published], needs: needsOf(entry, ".") };
      }),
    ],
  };
}

/** An entry of `yarn.lock`, with the requests that it answers, such as `a@^1.0.0`. */
interface YarnEntry {
  readonly requests: readonly string[];
  readonly fields: Table;
}

/** `metadata` is there since Yarn 2, whose lockfile is YAML. */
function yarnEntries(text: string): { metadata?: Table; entries: YarnEntry[] } {
  const requestsIn = (key: string): string[] => key.split(", ").map((each) => each.replace(/^"|"$/g, ""));
  if (/^__metadata:/m.test(text)) {
    const { __metadata, ...rest } = tableOf(parseYaml(text));
    const entries = Object.entries(rest).map(([key, entry]) => ({ requests: requestsIn(key), fields: tableOf(entry) }));
    return { metadata: tableOf(__metadata), entries: entries.filter(({ fields }) => fields.resolution) };
  }
  const entries = text.split(/^(?=[^\s#])/m).filter((block) => /^[^\s#]/.test(block)).map((block) => {
    const fields: Table = {};
    let section: Table = {};
    for (const [, indent, key = "", value] of block.matchAll(/^( +)"?([^\s":#]+)"?:?(?: +"?([^"\r\n]*))?/gm)) {
      if (indent !== "  ") section[key] = value;
      else fields[key] = value ?? (section = {});
    }
    if (fields.version === undefined) throw new SyntaxError("Cannot read an entry of yarn.lock that has no version");
    return { requests: requestsIn(block.replace(/:?\s*[\r\n].*/s, "")), fields };
  });
  return { entries };
}

function yarnLock(text: string): Locked[] {
  const { metadata, entries } = yarnEntries(text);
  return entries.map(({ requests, fields }) => {
    if (!metadata) return locked(atVersion(requests[0]!)[0], String(fields.version), fields.resolved, fields.integrity);
    const [name, reference] = atVersion(String(fields.resolution));
    const isUsual = /^(npm:[\w.+-]+$|workspace:|patch:.*builtin<)/.test(reference);
    const version = reference.startsWith("workspace:") ? "" : String(fields.version);
    return locked(name, version, isUsual ? undefined : reference, fields.checksum);
  });
}

/** A request that no entry answers, such as a peer or one that `resolutions` replaces, takes each copy of that name. */
function yarnInstallation(text: string, manifests: () => ReadonlyMap<string, Manifest>): Installation {
  const { metadata, entries } = yarnEntries(text);
  expectVersion(metadata?.version ?? /^# yarn lockfile v(\d+)/m.exec(text)?.[1], metadata ? /^([4-9]|10)$/ : /^1$/);
  // Yarn 1 does not list the projects.
  const all = metadata ? entries : entries.concat([...manifests()].map(([folder, { name = folder, dependencies }]) => {
    const ranges = dependencies.filter(({ unlocked }) => !unlocked).map((it) => [it.name, it.source ?? it.version]);
    const resolution = `${name}@workspace:${folder}`;
    return { requests: [resolution], fields: { resolution, dependencies: Object.fromEntries(ranges) } };
  }));
  const answers = all.flatMap(({ requests }) => requests.map((request) => ({ request, id: requests[0]! })));
  const byRequest = Map.groupBy(answers, ({ request }) => request);
  const byName = Map.groupBy(answers, ({ request }) => atVersion(request)[0]);
  const find = ([name, range]: [string, unknown]): string[] =>
    (byRequest.get(`${name}@${range}`) ?? byRequest.get(`${name}@npm:${range}`) ?? byName.get(name) ?? [])
      .map(({ id }) => id);
  return {
    common: metadata,
    packages: all.map(({ requests, fields }) => {
      const names = [...new Set(requests.map((request) => atVersion(request)[0]))];
      return {
        id: requests[0]!,
        names: names.flatMap((name) => namesOf(name, fields)),
        record: fields,
        needs: rangesIn(fields).flatMap(find),
        folder: /^.[^@]*@workspace:(.*)/.exec(String(fields.resolution))?.[1],
        loadsItself: names.some(isGlobalTypes),
      };
    }),
  };
}

function bunLock(text: string): Locked[] {
  return Object.values(tableOf(json(text).packages)).map(listOf).map(([resolution, registry, _, integrity]) => {
    const [name, version] = atVersion(String(resolution));
    if (version.startsWith("workspace:")) return locked(name, "", undefined);
    return locked(name, version, /^\d/.test(version) ? registry : version, integrity);
  });
}

/** A key is the names that lead to a copy, such as `a/@b/c` for the `@b/c` that only `a` sees. */
function bunInstallation(text: string): Installation {
  const { workspaces, packages, catalog: _, catalogs: _inPackages, ...header } = json(text);
  expectVersion(header.lockfileVersion, /^[012]$/);
  const entries = new Map(Object.entries(tableOf(packages)).map(([key, entry]) => [key, listOf(entry)]));
  const namesIn = (key: string): string[] => key.match(/(?:@[^/]*\/)?[^/]+/g) ?? [];
  const idOf = (key: string): string => /@(workspace:.*)/.exec(String(entries.get(key)![0]))?.[1] ?? key;
  const needsOf = (entry: unknown, trail: readonly string[]): string[] =>
    rangesIn(entry).flatMap(([name]) => {
      const keys = [...trail, name].map((_, length) => [...trail.slice(0, length), name].join("/"));
      return keys.filter((key) => entries.has(key)).slice(-1).map(idOf);
    });
  const projects = Object.entries(tableOf(workspaces)).map(([path, record]): Installed => {
    const name = textOf(tableOf(record).name) ?? nameOf(path);
    const needs = needsOf(record, path === "" ? [] : [name]);
    return { id: `workspace:${path}`, names: [name], record, needs, folder: path || "." };
  });
  const copies = [...entries].filter(([key]) => idOf(key) === key).map(([id, entry]): Installed => {
    const [details, trail] = [entry.find(isRecord), namesIn(id)];
    const [names, needs] = [namesOf(trail.at(-1)!, details), needsOf(details, trail)];
    return { id, names, record: [id, entry], needs, loadsItself: isGlobalTypes(id) };
  });
  return { common: header, packages: [...projects, ...copies] };
}

function denoLock(text: string): Locked[] {
  const lock = json(text);
  const packages = ["jsr", "npm"].flatMap((registry) =>
    Object.entries(tableOf(lock[registry] ?? tableOf(lock.packages)[registry])).map(([key, entry]) => {
      const [name, version] = atVersion(key);
      const { tarball, integrity } = tableOf(entry);
      return { ...locked(name, version.replace(/_.*/, ""), tarball, integrity), name: `${registry}:${name}` };
    })
  );
  const remote = Object.entries(tableOf(lock.remote)).map(([address, checksum]) =>
    locked(...atVersion(address), new URL(address).origin, checksum)
  );
  const redirects = Object.entries(tableOf(lock.redirects)).map(([address, target]) =>
    locked(address, "", atVersion(String(target))[0])
  );
  return [...packages, ...remote, ...redirects];
}
