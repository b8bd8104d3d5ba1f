import { parseXml, type XmlElement } from "../../../host/parsing/mod.ts";

/** What a `pom.xml` says of other modules, by their artifact ids. */
export interface Pom {
  readonly id: string;
  /** Its parent and dependencies, in any scope or profile. */
  readonly uses: readonly string[];
  /** Its plugins, their dependencies, and its annotation processors. */
  readonly tools: readonly string[];
}

const TOOL_PLACE = /\/(plugin|extension|plugin\/dependencies\/dependency|annotationProcessorPaths\/\w+)$/;
const MAX_PLACE_LENGTH = 80;

/** Reads a POM. Undefined if it does not parse. */
export function readPom(text: string): Pom | undefined {
  const root = tryXml(text);
  if (!root) return undefined;
  const pom = { id: textOf(root, "artifactId"), uses: [] as string[], tools: [] as string[] };
  const queue = root.children.map((element) => ({ element, place: `/${element.name}` }));
  for (const { element, place } of queue) {
    // Managed versions put nothing on the class path, but an imported list of them is a build file.
    const isManaged = place.endsWith("/dependencyManagement/dependencies/dependency");
    if (element.name === "exclusions" || (isManaged && textOf(element, "scope") !== "import")) continue;
    const id = textOf(element, "artifactId").replace("${project.artifactId}", pom.id);
    if (id !== "") (TOOL_PLACE.test(place) ? pom.tools : pom.uses).push(id);
    for (const child of element.children) {
      queue.push({ element: child, place: `${place}/${child.name}`.slice(-MAX_PLACE_LENGTH) });
    }
  }
  return pom;
}

function textOf(element: XmlElement, name: string): string {
  return element.children.find((child) => child.name === name)?.text.trim() ?? "";
}

function tryXml(text: string): XmlElement | null {
  try {
    return parseXml(text, { allowsEntities: true });
  } catch {
    return null;
  }
}
