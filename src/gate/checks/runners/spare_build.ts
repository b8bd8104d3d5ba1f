import type { Package } from "./package.ts";

const TOOLS = {
  Maven: { manifests: ["pom.xml"], program: /\bmvn[wd]?\b/ },
  Gradle: { manifests: ["build.gradle", "build.gradle.kts"], program: /\bgradlew?\b/ },
};

/** Whether the other tool builds the same folder, and is the only one that the project starts. Nothing keeps such a build working. */
export function isSpareBuild(pkg: Package, tool: keyof typeof TOOLS): boolean {
  const other = tool === "Maven" ? "Gradle" : "Maven";
  const isStarted = (name: typeof tool): boolean => pkg.automation(TOOLS[name].program).length > 0;
  const isSpare = pkg.has(...TOOLS[other].manifests) && isStarted(other) && !isStarted(tool);
  if (isSpare) pkg.note(`the ${tool} build gets no check, since the project's automation starts only ${other}`);
  return isSpare;
}
