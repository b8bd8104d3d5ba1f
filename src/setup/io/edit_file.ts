import { entryAt, readIfPresent, writeAtomically } from "../../host/disk/mod.ts";
import { dirname } from "../../host/libraries/os_path.ts";
import { AssayError, encodeText } from "../../host/mod.ts";

const BYTE_ORDER_MARK = "\ufeff";

/** Edits a text file of the user's, which need not exist yet. `path` names it in errors. */
export async function editFile(
  location: string,
  path: string,
  edit: (text: string) => string,
): Promise<"created" | "updated" | "kept"> {
  if (entryAt(location)?.isFile === false) throw new AssayError(`${path} is not a file`, "move it away");
  const bytes = readIfPresent(location);
  const whole = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  // Written back, text in any other encoding would be damaged.
  if (/[\0\ufffd]/.test(whole)) throw new AssayError(`${path} is not saved as UTF-8`, "save it so");
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const edited = mark + edit(whole.slice(mark.length));
  if (edited === whole) return "kept";
  await Deno.mkdir(dirname(location), { recursive: true });
  await writeAtomically(location, encodeText(edited));
  return bytes ? "updated" : "created";
}
