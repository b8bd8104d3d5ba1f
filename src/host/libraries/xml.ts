import { parseXml, XmlElement } from "npm:@rgrove/parse-xml@5.0.0";

export { parseXml, XmlElement };

/** The elements directly in an element, or those that a path of names leads to from it. */
export function elementsIn(parent: XmlElement, ...path: string[]): XmlElement[] {
  const children = parent.children.filter((child) => child instanceof XmlElement);
  if (path.length === 0) return children;
  const named = children.filter(({ name }) => name === path[0]);
  return path.length === 1 ? named : named.flatMap((child) => elementsIn(child, ...path.slice(1)));
}
