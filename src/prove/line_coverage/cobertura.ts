import { messageOf } from "../../host/mod.ts";
import { elementsAt, parseXml, type XmlElement } from "../../host/parsing/mod.ts";
import type { FileFinder } from "../test_reports/file_finder.ts";
import { badLineCoverage, type Measurement } from "./measurement.ts";

/** Reads Cobertura XML, in which a file is named from one of the report's source folders. */
export function* readCobertura(text: string, files: FileFinder): Generator<Measurement> {
  const root = rootOf(text);
  const sources = elementsAt(root, "sources", "source").map((source) => source.text.trim());
  for (const element of elementsAt(root, "packages", "package", "classes", "class")) {
    const reported = element.attributes.filename;
    if (!reported) throw badLineCoverage("Cobertura", "a class has no filename");
    yield { reported, file: fileIn(sources, reported, files), lines: elementsAt(element, "lines", "line").map(lineOf) };
  }
}

function rootOf(text: string): XmlElement {
  let root;
  try {
    root = parseXml(text.trimStart(), { allowsEntities: true });
  } catch (error) {
    throw badLineCoverage("Cobertura", messageOf(error).split("\n")[0]!);
  }
  // Clover's reports have the same root, and no packages directly in it.
  if (root.name !== "coverage" || elementsAt(root, "packages").length === 0) {
    throw badLineCoverage("Cobertura", "it has no <coverage> with <packages>");
  }
  return root;
}

function lineOf({ attributes: { number = "", hits = "" } }: XmlElement): [number, boolean] {
  if (!/^\d+$/.test(number) || Number.isNaN(parseFloat(hits))) {
    throw badLineCoverage("Cobertura", "a line has no number, or no count of hits");
  }
  return [Number(number), parseFloat(hits) > 0];
}

function fileIn(sources: readonly string[], reported: string, files: FileFinder): string | undefined {
  if (!sources.some(Boolean)) return files.file(reported);
  const existing = (paths: string[]): string[] =>
    [...new Set(paths.flatMap((path) => files.place(path) ?? []))].filter((path) => files.listing.has(path));
  const inSources = existing(sources.map((source) => `${source || "."}/${reported}`));
  // coverage.py names a file that is in none of its sources from the folder that it ran in.
  const candidates = inSources.length > 0 ? inSources : existing([reported]);
  return candidates.length === 1 ? candidates[0] : undefined;
}
