import { once } from "../../host/mod.ts";
import { Inconclusive, type Source } from "../kind.ts";
import type { Image } from "./image.ts";
import { ObjectFile } from "./objects.ts";

/** Only the last file's tables are kept: claims about one file come together, and a batch may name many. */
let last: { readonly source: Source; readonly images: Promise<Image[]> } | undefined;

/** The images in a file. None if it starts with no magic number that is known here. */
export function imagesIfAny(source: Source): Promise<Image[]> {
  if (last?.source !== source) last = { source, images: read(new ObjectFile(source)) };
  return last.images;
}

/** The images in a file: several if it is fat, and never none. */
export async function imagesIn(source: Source): Promise<Image[]> {
  const images = await imagesIfAny(source);
  if (images.length > 0) return images;
  const start = (await source.read(0, 4)).toHex();
  const seen = start ? `it starts with ${start}` : "it is empty";
  throw new Inconclusive(`${source.input.path} is not a PE, ELF or Mach-O file: ${seen}`);
}

async function read(file: ObjectFile): Promise<Image[]> {
  return (await file.images()).map((headers, index) => ({
    ...headers,
    imports: once(() => file.imports(index)),
    exports: once(() => file.exports(index)),
  }));
}
