// A file on disk may differ from its blob though nobody touched it. This finds the content that git would store.

import { chunksAt, unreadable } from "../../host/disk/mod.ts";
import { type GitEntry, readBlobs, records, type Repository } from "../../host/git/mod.ts";
import { DigestStream } from "../hashing/digest.ts";
import { type Content, contentOf, type HashedFile, hashEntries } from "./content.ts";
import { asUtf8, hasCrlf, lfsPointer, looksLikeText, needsNoPointer, withLf, withoutIdent } from "./conversions.ts";
import { isForeignFilter, untouchedSinceStaged } from "./filtered_files.ts";
import type { WorkingFiles } from "./working_files.ts";

const ATTRIBUTES = ["text", "crlf", "eol", "filter", "ident", "working-tree-encoding"] as const;

/** Each value is "set", "unset" or the attribute's own. */
type Attributes = Partial<Record<typeof ATTRIBUTES[number], string>>;

/** A file whose bytes are not those of its blob in the index, if it has one. */
interface Candidate {
  readonly path: string;
  readonly content: Content;
  readonly indexId: string | undefined;
  readonly attributes: Attributes;
}

/** Content to store, and another to store instead if the blob in the index turns out to have CRLF. */
interface StoredForm {
  readonly content: Content;
  readonly besideCrlf?: (blob: Uint8Array) => Content;
}

/** Of the given files, those that git would store differently from how they are on disk, in that form. */
export async function storedForms(
  repo: Repository,
  disk: WorkingFiles,
  files: ReadonlyMap<string, HashedFile>,
  index: ReadonlyMap<string, GitEntry>,
): Promise<Map<string, HashedFile>> {
  const differing = [...files.keys()].filter((path) => {
    const { kind, content } = files.get(path)!;
    return kind !== "link" && content.objectId !== index.get(path)?.objectId;
  });
  const attributes = await attributesOf(repo, differing);
  const forms = differing.map((path) => {
    const [{ kind, content }, indexId] = [files.get(path)!, index.get(path)?.objectId];
    return { path, kind, indexId, ...storedForm(disk, { path, content, indexId, attributes: attributes.get(path)! }) };
  });
  const unsure = forms.filter(({ besideCrlf, content, indexId }) =>
    besideCrlf && indexId && content.objectId !== indexId
  );
  const blobs = await readBlobs(repo, unsure.map(({ indexId }) => indexId!));
  unsure.forEach((form, at) => {
    const blob = blobs[at];
    if (blob && hasCrlf(blob)) form.content = form.besideCrlf!(blob);
  });
  const filtered = new Set(
    differing.filter((path) => index.has(path) && isForeignFilter(attributes.get(path)!.filter)),
  );
  const untouched = await untouchedSinceStaged(repo, filtered);
  const staged = await hashEntries(repo, untouched.map((path) => [path, index.get(path)!]));
  return new Map(
    forms.map(({ path, kind, content }) => [path, { kind, content: staged.get(path)?.content ?? content }]),
  );
}

async function attributesOf(repo: Repository, paths: readonly string[]): Promise<Map<string, Attributes>> {
  const all = new Map<string, Attributes>(paths.map((path) => [path, {}]));
  if (paths.length === 0) return all;
  const fields = records(await repo.git(["check-attr", "-z", "--stdin", ...ATTRIBUTES], { stdin: paths.join("\0") }));
  for (let at = 0; at < fields.length; at += 3) {
    const [path = "", name, value] = fields.slice(at, at + 3);
    if (value !== "unspecified") all.get(path)![name as keyof Attributes] = value;
  }
  return all;
}

function storedForm(disk: WorkingFiles, file: Candidate): StoredForm {
  try {
    const pointer = file.attributes.filter === "lfs" ? pointerFor(disk, file) : undefined;
    return pointer ? { content: pointer } : converted(disk, file);
  } catch (error) {
    throw unreadable(file.path, error);
  }
}

function pointerFor(disk: WorkingFiles, { path, content, indexId }: Candidate): Content | undefined {
  if (content.bytes && needsNoPointer(content.bytes)) return undefined;
  const sha256 = new DigestStream("sha256");
  let size = 0;
  for (const piece of chunksAt(disk.absolute(path))) {
    sha256.update(piece);
    size += piece.length;
  }
  const pointer = contentOf(lfsPointer(sha256.digest(), size), disk.settings.format);
  return disk.settings.lfs || pointer.objectId === indexId ? pointer : undefined;
}

function converted(disk: WorkingFiles, { path, content, attributes }: Candidate): StoredForm {
  const endings = lineEndingRule(attributes, disk.settings.autocrlf);
  const encoding = attributes["working-tree-encoding"];
  const ident = attributes.ident === "set";
  const mayConvertEndings = endings === "always" || (endings === "auto" && !startsBinary(disk, path, content));
  if (!mayConvertEndings && !encoding && !ident) return { content };

  const finish = (bytes: Uint8Array): Content => contentOf(ident ? withoutIdent(bytes) : bytes, disk.settings.format);
  const raw = content.bytes ?? Deno.readFileSync(disk.absolute(path));
  const bytes = encoding ? asUtf8(raw, encoding) : raw;
  if (endings === "never" || !hasCrlf(bytes) || (endings === "auto" && !looksLikeText(bytes))) {
    return { content: finish(bytes) };
  }
  const normalised = finish(withLf(bytes));
  const besideCrlf = (blob: Uint8Array): Content => {
    // Where git only guesses that a file is text, it leaves alone one that was committed with CRLF.
    if (endings === "auto") return looksLikeText(blob) ? finish(bytes) : normalised;
    // A blob with mixed endings is checked out with CRLF throughout, and that is no edit.
    return finish(withLf(blob)).hash === normalised.hash ? finish(blob) : normalised;
  };
  return { content: normalised, besideCrlf };
}

function lineEndingRule({ text, crlf, eol }: Attributes, autocrlf: boolean): "always" | "auto" | "never" {
  const rule = [text, crlf].find((value) => ["set", "unset", "auto", "input"].includes(value ?? ""));
  if (rule === "unset") return "never";
  if (rule === "auto") return "auto";
  if (rule !== undefined || eol === "lf" || eol === "crlf") return "always";
  return autocrlf ? "auto" : "never";
}

/** Spares a large binary file from being read whole only to learn that it is not text. */
function startsBinary(disk: WorkingFiles, path: string, { bytes }: Content): boolean {
  if (bytes) return false;
  const [head] = chunksAt(disk.absolute(path));
  return head?.includes(0) ?? false;
}
