import { addNote } from "../../facts/commands/handoff.ts";
import { shortId } from "../../ledger/mod.ts";
import { command } from "../command.ts";

export default command({
  usage: "TEXT",
  about: "Nothing checks a note, and hand-offs say so. For what can be checked, use `assay check --record`.",
  example: 'assay note "The flaky test is probably a time zone problem"',
  arity: [1, Infinity],
  async run({ args, shared }) {
    const note = await addNote(args.join(" "), shared);
    return { json: note, text: () => `Recorded ${shortId(note.record)} as an unverified note.` };
  },
});
