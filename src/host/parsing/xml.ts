// Reads XML as it streams by, into a tree that holds only what its reader wants.

import { SaxesParser } from "../libraries/xml.ts";

/** An element, with the elements directly in it. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlElement[];
  /** The text directly in it. */
  readonly text: string;
}

/** How to read XML. */
export interface XmlOptions {
  /** The names of the elements whose text is wanted, if not all. Other text takes no memory, whatever its size. */
  readonly textOf?: readonly string[];
  /** Whether an entity that XML does not define stays as written. One that a document type declares never expands. */
  readonly allowsEntities?: boolean;
}

/** The root of a document that comes whole or in pieces. Throws if it is not well-formed. */
export function parseXml(document: string | Iterable<string>, options: XmlOptions = {}): XmlElement {
  const open = [{ name: "", attributes: {}, children: [] as XmlElement[], text: "" }];
  const parser = new SaxesParser();
  parser.on("error", (error) => {
    if (!options.allowsEntities || !error.message.endsWith("undefined entity.")) throw error;
  });
  const addText = (text: string): unknown => open.at(-1)!.text += copyOf(text);
  const listen = (): void => {
    const isWanted = options.textOf?.includes(open.at(-1)!.name) ?? true;
    for (const event of ["text", "cdata"] as const) isWanted ? parser.on(event, addText) : parser.off(event);
  };
  parser.on("opentag", ({ name, attributes }) => {
    const element = { ...copyOf({ name, attributes }), children: [], text: "" };
    open.at(-1)!.children.push(element);
    open.push(element);
    listen();
  });
  parser.on("closetag", () => {
    open.pop();
    listen();
  });
  for (const piece of typeof document === "string" ? [document] : document) parser.write(piece);
  parser.close();
  return open[0]!.children[0]!;
}

/** The elements that a path of names leads to from an element. */
export function elementsAt(parent: XmlElement, ...path: string[]): XmlElement[] {
  const step = (found: XmlElement[], wanted: string): XmlElement[] =>
    found.flatMap(({ children }) => children.filter(({ name }) => name === wanted));
  return path.reduce(step, [parent]);
}

/** V8 keeps a whole piece of the document alive for as long as any slice of it. */
function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
