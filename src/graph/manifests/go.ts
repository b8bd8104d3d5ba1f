// Go's modules.

import { type Ecosystem, fromLines, type Locked, type Manifest } from "./manifest.ts";

export const GO: Ecosystem = {
  manifests: [[/(^|\/)go\.mod$/, goMod]],
  lockfiles: [{ name: "go.sum", locks: ["go.mod"], recordsRanges: false, read: goSum }],
};

function goMod(text: string): Manifest {
  const unblocked = text.replace(
    /^(\w+)\s*\(.*\n([^]*?)^\s*\)/gm,
    (_, verb: string, body: string) => body.replace(/^[ \t]*(?!\/\/)(?=\S)/gm, `${verb} `),
  );
  const replaced = new Set(unblocked.matchAll(/^replace\s+(\S+)/gm).map(([, name]) => name));
  return fromLines(unblocked.split("\n"), (line) => {
    if (line.startsWith("//")) return {};
    const [, name, version = "", comment = ""] = /^require\s+(\S+)\s+(\S+)\s*(\/\/.*)?$/.exec(line) ?? [];
    if (name) {
      return { dependency: { name, version, indirect: /\bindirect\b/.test(comment), unlocked: replaced.has(name) } };
    }
    const [, old, target] = /^replace\s+(\S+).*=>\s*(\S+)/.exec(line) ?? [];
    return old ? { source: `${old} => ${target}` } : undefined;
  });
}

function goSum(text: string): Locked[] {
  return text.split("\n").filter((line) => line.trim() !== "").map((line) => {
    const [, name, version = "", checksum = ""] = /^(\S+) (v\S+) (h\d+:\S+)\s*$/.exec(line) ?? [];
    if (name === undefined) throw new SyntaxError(`Cannot read this line of go.sum: ${line}`);
    return { name, version: version.replace("/go.mod", ""), checksums: [checksum] };
  });
}

/** The text of a `go.mod` or a `go.sum` without its versions of other modules. All of Go's code rests on this much. */
export function withoutGoPins(text: string): string {
  return text.replace(/^[ \t]*(require[ \t]+)?\S+[ \t]+v\d\S*([ \t]+h\d+:\S+)?[ \t]*(\/\/.*)?\r?\n/gm, "");
}
