import { entryPointOf, PINNED_PACKAGE } from "../../host/mod.ts";

/** What `deno run` is given to start this very Assay. */
export function entryPoint(): string {
  const isPublished = entryPointOf(import.meta.url) === PINNED_PACKAGE;
  return isPublished ? PINNED_PACKAGE : entryPointOf(new URL("../../../cli.ts", import.meta.url).href);
}
