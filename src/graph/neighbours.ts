// Which packages are built with which, for code whose imports cannot be seen. Manifests come in many formats, so only
// their words count: the name of another package, or the way to its folder.

import { folderOf, isWithin, memoize, nameOf, once, resolvePath } from "../host/mod.ts";
import type { Layout } from "./layout.ts";

const OWN_NAME = /(?:\b(?:name|app)["']?[ \t]*[:=][ \t]*["':]?|^module +|<artifactId>)([\w@./-]+)/m;

/** Returns the folders of the packages, outside its own, that a package's manifests name. */
export function neighboursIn(layout: Layout, textOf: (path: string) => string | undefined): (root: string) => string[] {
  const manifests = once(() => Map.groupBy(layout.manifests, folderOf));
  const textIn = memoize((root: string) =>
    (manifests().get(root) ?? []).map(textOf).join("\n").replace(/<parent>[^]{0,1000}?<\/parent>/, "")
  );
  const byName = once(() =>
    Map.groupBy(manifests().keys(), (root) => spelling(OWN_NAME.exec(textIn(root))?.[1] ?? nameOf(root)))
  );
  const byFolder = once(() => Map.groupBy(manifests().keys(), (root) => spelling(nameOf(root))));

  return (root) => {
    if (root === ".") return [];
    const named = [...new Set(textIn(root).match(/:?[\w@./-]+/g))].flatMap((written) => {
      const word = written.replace(/^:/, "");
      if (word === ".") return [];
      if (word.startsWith("..")) return [resolvePath(root, word) ?? root].filter((at) => manifests().has(at));
      // Gradle's `:money` and `projects.money` go by the folder.
      const isProject = written.startsWith(":") || word.startsWith("projects.");
      const folders = isProject ? byFolder().get(spelling(word.slice(word.lastIndexOf(".") + 1))) : [];
      return [...byName().get(spelling(word)) ?? [], ...folders ?? []];
    });
    return [...new Set(named)].filter((other) => !isWithin(root, other));
  };
}

function spelling(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}
