// The classes that each class file refers to, as `jdeps` finds them. Arguments: folders of compiled classes.

import { nameOf } from "../../src/host/path.ts";
import { type Edge, outputOf } from "./tool.ts";

/** From each source file to those of the classes that its own classes refer to. */
export async function edges(checkout: string, folders: string[]): Promise<Edge[]> {
  const sources = Map.groupBy((await outputOf(checkout, ["git", "ls-files", "-z", "*.java"])).split("\0"), nameOf);
  const sourceOf = (name: string, folder: string): string | undefined => {
    const ending = `/${name.replace(/\$.*/, "").replaceAll(".", "/")}.java`;
    const files = sources.get(nameOf(ending))?.filter((file) => `/${file}`.endsWith(ending)) ?? [];
    return files.find((file) => file.split("/")[0] === folder.split("/")[0]) ?? files[0];
  };

  const all: Edge[] = [];
  for (const folder of folders) {
    const options = ["-verbose:class", "-filter:none", "--multi-release", "base", "--ignore-missing-deps"];
    const classes = (await outputOf(checkout, ["git", "ls-files", "-zo", `${folder}/*.class`])).split("\0");
    const plain = classes.filter((file) => file !== "" && nameOf(file) !== "module-info.class");
    const report = await outputOf(checkout, ["jdeps", ...options, ...plain]);
    for (const [, user = "", used = ""] of report.matchAll(/^ +(\S+) +-> (\S+)/gm)) {
      const [from, to] = [sourceOf(user, folder), sourceOf(used, folder)];
      if (from && to) all.push([from, to]);
    }
  }
  return all;
}
