// Reads XML, and the JSON that people write, with comments and trailing commas, and reports a mistake with its line and key.

export { closedObject, type Complain, complainAbout, conform, oneOf, readDocument } from "./document.ts";
export { jsoncTree, type KeyPath, tryJsonc, valueOf } from "./jsonc.ts";
export { elementsAt, parseXml, type XmlElement } from "./xml.ts";
