import manifest from "../../deno.json" with { type: "json" };

/** This release of Assay. */
export const VERSION: string = manifest.version;

/** The package, pinned to this release. */
export const PINNED_PACKAGE: string = `jsr:${manifest.name}@${manifest.version}`;
