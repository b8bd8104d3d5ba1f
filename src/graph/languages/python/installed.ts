import type { PackageName } from "../../language.ts";
import type { PythonScan } from "./scan.ts";
import { STANDARD_LIBRARY } from "./standard_library.ts";

/** The distributions that a file may load. In a namespace, as with `google.protobuf`, the second name tells which. */
export function packagesIn({ imports, loads, dotted, entryPoints }: PythonScan): PackageName[] {
  const written = [
    ...imports.flatMap(({ name, members }) => members?.map((member) => `${name}.${member}`) ?? [name]),
    ...loads.map(({ name }) => name),
  ];
  const modules = written.map((name) => name.split(".")).filter(([top]) => top && !STANDARD_LIBRARY.has(top));
  return [
    ...modules.map(([top]) => ({ name: top!, isLoose: true })),
    ...modules.flatMap(([, second]) => second && !second.includes("*") ? [{ name: second }] : []),
    ...dotted.map(({ name }) => ({ name: name.split(/[.:]/)[0]! })),
    ...entryPoints === undefined ? [] : [{ name: "*" }],
  ];
}
