import { AssayError } from "../../host/mod.ts";
import { renderAdmissions } from "../../render/admission.ts";
import { admitFiles } from "../../tasks/commands/admission.ts";
import { readNamedText } from "../../tasks/io/mod.ts";
import { parseAdmissionPolicy } from "../../tasks/mod.ts";
import { command } from "../command.ts";

export default command({
  usage: "PATH… [--rules FILE]",
  about: "Judges files, and the files in folders, by provenance alone. Exits 1 unless all are admitted.",
  example: "assay admit reports --rules admission.json",
  arity: [1, Infinity],
  flags: { rules: { value: "FILE", help: "the admission rules, with the provenance that is known" } },
  run({ args, flags: { rules }, shared: { cwd } }) {
    const policy = rules === undefined ? { rules: [] } : parseAdmissionPolicy(readNamedText(cwd, rules), rules);
    const sources = admitFiles(args, policy, cwd);
    if (sources.length === 0) {
      throw new AssayError("There is no file to judge", "name a file, or a folder that holds some");
    }
    return Promise.resolve({
      json: { sources },
      text: (style) => renderAdmissions(sources, style),
      exitCode: sources.every(({ decision }) => decision === "admitted") ? 0 : 1,
    });
  },
});
