// Reads the files that facts speak of.

export { Folder, pathWithin, projectRootAround } from "./folder.ts";
