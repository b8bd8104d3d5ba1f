// Ruby's Bundler.

import { type Ecosystem, fromLines, type Locked, type Manifest, type Reading } from "./manifest.ts";

const GEM =
  /^(?:gem|\w+\.add_(?:runtime_|development_)?dependency)[\s(]+["']([\w.-]+)["']((?:\s*,\s*["'][^"'#]*["'])*)((?:\s*,\s*(?:\w+:|:\w+\s*=>)\s*(?:["'][^"'#]*["']|:\w+|true|false|(?:%[iw])?\[[\w\s:,]*\]))*)\)?$/;
const OPTION = /(\w+)(?::|\s*=>)\s*(["'][^"']*["']|(?:%[iw])?\[.*?\]|[:\w]+)/g;

export const BUNDLER: Ecosystem = {
  manifests: [[/(^|\/)Gemfile$|\.gemspec$/, gemfile]],
  lockfiles: [{ name: "Gemfile.lock", locks: ["Gemfile"], recordsRanges: true, read: gemfileLock }],
};

/** A Gemfile is a program, so only lines that are wholly a declaration are explained. */
function gemfile(text: string): Manifest {
  return fromLines(text.split("\n").map((line) => line.replace(/(^|\s)#(?![{$@]).*/, "")), (line) => {
    if (/^\w+\.version\s*=\s*["']\d[\w.]*["']$/.test(line)) return {};
    return /^(source|git|github|path)[\s(]+["']/.test(line) ? { source: line } : gem(line);
  });
}

function gem(line: string): Reading | undefined {
  const [, name, ranges = "", written = ""] = GEM.exec(line) ?? [];
  if (name === undefined) return undefined;
  const { git, github, path, source, ref, tag, branch, ...options } = Object.fromEntries(
    written.matchAll(OPTION).map(([, key, value = ""]) => [key, value.replace(/["']/g, "")]),
  );
  const version = ref ?? tag ?? branch ?? ranges.replace(/^\s*,\s*|["']/g, "");
  return { dependency: { name, version, source: git ?? github ?? path ?? source, options } };
}

function gemfileLock(text: string): Locked[] {
  const checksums = new Map(text.matchAll(/^ {2}(\S+ \(.*\)) (sha\S+)/gm).map(([, gem, checksum]) => [gem, checksum]));
  return text.split(/^(?=\S)/m).filter((section) => /^(GEM|GIT|PATH|PLUGIN)/.test(section)).flatMap((section) => {
    const remotes = [...section.matchAll(/^ {2}remote: (\S+)/gm)].map(([, remote]) => remote);
    const source = remotes.filter((remote) => remote !== "https://rubygems.org/").join(" ") || undefined;
    return [...section.matchAll(/^ {4}(\S+) \(([^-)]*).*\)/gm)].map(([gem, name = "", version = ""]) => ({
      name,
      version: source === "." ? "" : version,
      source,
      checksums: [checksums.get(gem.trim()) ?? []].flat(),
    }));
  });
}
