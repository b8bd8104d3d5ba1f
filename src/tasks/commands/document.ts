// Records the figures that a document took from its sources, in a file beside it, and checks them later.

import { entryAt, isAbsence, writeAtomically } from "../../host/disk/mod.ts";
import { dirname, resolve } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, encodeText, isRecord } from "../../host/mod.ts";
import { closedObject, conform, oneOf, readDocument } from "../../host/parsing/mod.ts";
import { DECIMAL_MARKS, type DecimalMark } from "../documents/amount.ts";
import {
  compareFigures,
  type FigureCheck,
  type Figures,
  figuresFile,
  figuresOf,
  type FigureStatus,
  FRESHNESS,
  readTableNumbers,
  type TableNumbers,
} from "../documents/figures.ts";
import { readNamed, readNamedText } from "../io/listing.ts";
import { pathFrom } from "./admission.ts";

/** The figures taken from one source. Its path starts at the document's folder. */
export interface RecordedSource extends Figures {
  readonly path: string;
  readonly decimal?: DecimalMark;
}

/** What was recorded of a document. */
export interface DocumentRecord {
  /** The file that holds the figures. */
  readonly file: string;
  readonly sources: readonly RecordedSource[];
  /** Columns that mix numbers and text, and so have no total. */
  readonly skipped: readonly string[];
}

/** Whether a document's figures still hold. Its status is the worst of its sources'. */
export interface DocumentCheck {
  readonly document: string;
  readonly status: FigureStatus;
  readonly sources: readonly (FigureCheck & { readonly path: string })[];
}

const recordSchema = closedObject({
  format: v.literal(1),
  sources: v.pipe(
    v.array(closedObject({
      path: v.string(),
      decimal: v.optional(oneOf(DECIMAL_MARKS)),
      rows: v.number(),
      totals: v.custom<Record<string, number>>(
        (totals) => isRecord(totals) && Object.values(totals).every(Number.isFinite),
        "expected a number for each column",
      ),
    })),
    v.minLength(1, "no source is recorded\nrun `assay document record` again"),
  ),
});

/** Takes the row count and column totals of each source, and writes them to `DOCUMENT.figures.json`. */
export async function recordDocument(
  document: string,
  sources: readonly string[],
  { cwd = ".", decimal }: { cwd?: string; decimal?: DecimalMark } = {},
): Promise<DocumentRecord> {
  const location = resolve(cwd, document);
  if (!entryAt(location)) throw new AssayError(`There is no file ${document}`, "write the document first");
  if (sources.length === 0) throw new AssayError("No source was named", "name each table that the document draws on");
  const recorded: RecordedSource[] = [];
  const skipped: string[] = [];
  for (const source of new Set(sources)) {
    const table = readSource(cwd, source, decimal);
    recorded.push({ path: pathFrom(dirname(location), resolve(cwd, source)), decimal, ...figuresOf(table) });
    for (const column of table.columns) {
      if ("text" in column && column.hasNumbers) {
        skipped.push(`${source}: column "${column.name}" holds "${column.text}"`);
      }
    }
  }
  const text = JSON.stringify({ format: 1, sources: recorded }, null, 2);
  await writeAtomically(figuresFile(location), encodeText(`${text}\n`));
  return { file: figuresFile(document), sources: recorded, skipped };
}

/**
 * Works out a document's recorded figures again. The tolerance is absolute, and 0.005 by default.
 *
 * @example
 * ```ts
 * import { checkDocument, recordDocument } from "@assay/cli/tasks";
 *
 * await Deno.writeTextFile("sales.csv", "item,total\nnails,3\n");
 * await recordDocument("README.md", ["sales.csv"]);
 * await Deno.writeTextFile("sales.csv", "item,total\nnails,4\n");
 * console.log(checkDocument("README.md").status); // contradicted
 * ```
 */
export function checkDocument(
  document: string,
  { cwd = ".", tolerance }: { cwd?: string; tolerance?: number } = {},
): DocumentCheck {
  if (tolerance !== undefined && !(Number.isFinite(tolerance) && tolerance >= 0)) {
    throw new AssayError("The tolerance is not a number of zero or more", "write it like 0.005");
  }
  const [file, folder] = [figuresFile(document), dirname(resolve(cwd, document))];
  if (!entryAt(resolve(cwd, file))) {
    throw new AssayError(
      `No figures are recorded for ${document}`,
      `run \`assay document record ${document} SOURCE…\``,
    );
  }
  const { value, complain } = readDocument(readNamedText(cwd, file), file);
  const sources = conform(recordSchema, value, complain).sources
    .map((source) => ({ path: source.path, ...checkSource(folder, source, tolerance) }));
  const worst = Math.max(...sources.map(({ status }) => FRESHNESS.indexOf(status)));
  return { document, status: FRESHNESS[worst]!, sources };
}

function checkSource(folder: string, source: RecordedSource, tolerance?: number): FigureCheck {
  try {
    return compareFigures(source, readSource(folder, source.path, source.decimal), tolerance);
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    return {
      status: isAbsence(error.cause) ? "source_gone" : "uncheckable",
      contradictions: [],
      reason: error.message,
    };
  }
}

/** Reads the numbers of a table on disk. */
export function readSource(folder: string, path: string, decimal?: DecimalMark): TableNumbers {
  return readTableNumbers(readNamed(resolve(folder, path), path), path, decimal);
}
