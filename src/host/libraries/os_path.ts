export { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
