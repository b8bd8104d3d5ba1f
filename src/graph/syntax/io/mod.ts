// Loads the grammars that some files need.

export { parserFor } from "./load.ts";
