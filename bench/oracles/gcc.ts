// Includes as `gcc -MM` finds them, and the symbols that `nm` says each object takes from another.
// Arguments: a compile_commands.json, then `includes` or `symbols` for one kind alone.

import { join } from "../../src/host/libraries/os_path.ts";
import { between, type Edge, inCheckout, outputOf, prerequisites } from "./tool.ts";

interface Compilation {
  directory: string;
  file: string;
  command?: string;
  arguments?: string[];
}

/** From each source file to the headers that it reads, and to the source files that it is linked with. */
export async function edges(checkout: string, [database = "", only]: string[]): Promise<Edge[]> {
  const compilations: Compilation[] = JSON.parse(await Deno.readTextFile(database));
  return [
    ...only === "symbols" ? [] : await includes(checkout, compilations),
    ...only === "includes" ? [] : await symbols(checkout, compilations),
  ];
}

function compile({ directory, command = "", arguments: args }: Compilation, ...more: string[]): Promise<string> {
  const words = args ?? command.match(/(?:\\.|"[^"]*"|\S)+/g)?.map((word) => word.replace(/\\(.)|"/g, "$1")) ?? [];
  return outputOf(directory, [...words.filter((word, at) => word !== "-o" && words[at - 1] !== "-o"), "-w", ...more]);
}

async function includes(checkout: string, compilations: readonly Compilation[]): Promise<Edge[]> {
  const all: Edge[] = [];
  for (const compilation of compilations) {
    const place = (file: string): string => inCheckout(checkout, compilation.directory, file);
    all.push(...between([place(compilation.file)], prerequisites(await compile(compilation, "-MM")).map(place)));
  }
  return all;
}

async function symbols(checkout: string, compilations: readonly Compilation[]): Promise<Edge[]> {
  const scratch = await Deno.makeTempDir();
  const object = join(scratch, "object.o");
  const [definers, users] = [new Map<string, string[]>(), new Map<string, string[]>()];
  try {
    for (const compilation of compilations) {
      await compile(compilation, "-O0", "-g0", "-o", object);
      const file = inCheckout(checkout, compilation.directory, compilation.file);
      for (
        const [, name = "", type] of (await outputOf(scratch, ["nm", "-P", object])).matchAll(/^(\S+) ([BCDRTU]) /gm)
      ) {
        (type === "U" ? users : definers).getOrInsert(name, []).push(file);
      }
    }
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
  return [...users].flatMap(([name, files]) => between(files, definers.get(name) ?? []));
}
