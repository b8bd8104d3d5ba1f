import { ATTESTORS, openProject, type ProjectOptions, signerFor, type SignerOptions } from "../../gate/io/mod.ts";
import { AssayError } from "../../host/mod.ts";
import { Journal } from "../../ledger/io/mod.ts";
import { type HandoffContent, handoffContent } from "../handoff.ts";
import { type Note, NOTE_RECORD, notesIn } from "../recorded.ts";
import { factsIn } from "./list.ts";

const MAX_NOTE = 600;

/**
 * What the next agent may rely on, from the ledger alone. It judges no claim, and writes nothing.
 *
 * @example
 * ```ts
 * import { addNote, handoff } from "@assay/cli/facts";
 *
 * await addNote("Start with the mail", { as: "agent" });
 * const { notes } = await handoff();
 * console.log(notes[0]?.text); // Start with the mail
 * ```
 */
export async function handoff(options: ProjectOptions = {}): Promise<HandoffContent> {
  const project = await openProject(options);
  const { ledger } = await Journal.open(project);
  return handoffContent(await factsIn(project, ledger), notesIn(ledger.records(NOTE_RECORD)));
}

/**
 * Signs free text into the ledger. Hand-offs show it as unverified.
 *
 * @example
 * ```ts
 * import { addNote } from "@assay/cli/facts";
 *
 * const { by } = await addNote("The greeting is not translated yet", { as: "agent" });
 * console.log(by); // agent
 * ```
 */
export async function addNote(text: string, options: SignerOptions = {}): Promise<Note> {
  if (text.trim() === "") throw new AssayError("The note is empty", "say what the next agent should know");
  if (text.length > MAX_NOTE) {
    throw new AssayError(`The note has ${text.length} characters, and may have ${MAX_NOTE}`, "shorten it, or split it");
  }
  const project = await openProject(options);
  const signer = await signerFor(project, options, ATTESTORS);
  const body = { type: "record", kind: NOTE_RECORD, data: { text } } as const;
  const entries = await (await Journal.open(project)).append(signer, () => ({ bodies: [body] }));
  return notesIn(entries.filter((entry) => entry.type === "record"))[0]!;
}
