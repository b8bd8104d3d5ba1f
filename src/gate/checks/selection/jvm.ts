import { extensionOf, nameOf } from "../../../host/mod.ts";

/** The endings of source files that hold classes for the JVM. */
export const JVM_EXTENSIONS: readonly string[] = [".java", ".kt", ".groovy", ".scala"];

/** The package that a source file declares, or "". */
function jvmPackage(source: string): string {
  const code = source.replace(/\/\*[^]*?(\*\/|$)|\/\/.*/g, "");
  return /^[ \t]*package\s+([\p{L}\p{N}_.`]+)/mu.exec(code)?.[1]?.replaceAll("`", "") ?? "";
}

/** The full names of a source file's top-level classes: the one that it is named for, and any others at its margin. */
export function jvmClasses(path: string, source: string): string[] {
  const prefix = jvmPackage(source).replace(/.$/, "$&.");
  const declared = source.matchAll(/^(?:(?:public|final|open|internal) +)*class +([\p{L}\p{N}_]+)/gmu);
  const names = [nameOf(path).slice(0, -extensionOf(path).length), ...declared.map(([, name]) => name)];
  return [...new Set(names)].map((name) => prefix + name);
}
