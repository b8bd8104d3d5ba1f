// Importing a door evaluates all that it exports. In the package, each name comes straight from the file that declares
// it, so that the chunks are cut by what a command uses.

import { dirname, join } from "../src/host/libraries/os_path.ts";

const NAMED = /^(import|export) \{([^}]*)\} from "(\.[^"]*)";/gm;

/** The source of the file at `path`, with its imports from doors led through them. */
export function throughDoors(code: string, path: string): string {
  return code.replace(NAMED, (whole, keyword: string, list: string, specifier: string) => {
    if (!specifier.endsWith("/mod.ts")) return whole;
    return valuesIn(list).map(([name, alias]) => {
      const [file, declared] = originOf(join(dirname(path), specifier), name);
      return `${keyword} { ${declared} as ${alias} } from ${JSON.stringify(file)};`;
    }).join(" ");
  });
}

/** The file behind a door that declares a name, and what it is called there. A door may declare some itself. */
function originOf(file: string, name: string): [file: string, name: string] {
  if (!/[\\/]mod\.ts$/.test(file)) return [file, name];
  for (const [, keyword, list, specifier] of Deno.readTextFileSync(file).matchAll(NAMED)) {
    const found = keyword === "export" && valuesIn(list!).find(([, alias]) => alias === name);
    if (found) return originOf(join(dirname(file), specifier!), found[0]);
  }
  return [file, name];
}

/** Reads `a, b as c, type D`, leaving out the types. */
function valuesIn(list: string): [name: string, alias: string][] {
  return [...list.matchAll(/(type\s+)?(\w+)(?:\s+as\s+(\w+))?/g)].filter(([, type]) => !type)
    .map(([, , name, alias]) => [name!, alias ?? name!]);
}
