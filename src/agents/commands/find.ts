import type { ProjectOptions } from "../../gate/io/mod.ts";
import { sep } from "../../host/libraries/os_path.ts";
import { AssayError } from "../../host/mod.ts";
import { advise } from "../io/advisory.ts";
import { folded } from "../orientation/exports.ts";
import { rankModules } from "../orientation/importance.ts";
import { type Match, search } from "../orientation/search.ts";

/**
 * Finds the modules, paths, exported names and methods that hold a word, best first. Case, `_` and `-` do not count.
 *
 * @example
 * ```ts
 * import { find } from "@assay/cli";
 *
 * const { matches } = await find("total");
 * console.log(matches[0]?.path); // shop/cart/total.ts
 * ```
 */
export async function find(word: string, options: ProjectOptions = {}): Promise<{ matches: Match[] }> {
  if (folded(word) === "") throw new AssayError("There is no word to find", "give part of a name or of a path");
  return await advise(options, ["find", word], async (view) => {
    const { after } = await view.change();
    return { matches: search(after, rankModules(after, () => 0), word.replaceAll(sep, "/")) };
  });
}
