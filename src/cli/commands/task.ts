import { AssayError, counted } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import { renderDeclared, renderTaskReport, renderTasks } from "../../render/task.ts";
import { listTasks } from "../../tasks/commands/list_tasks.ts";
import { approveTask, declareTask, submitTask } from "../../tasks/commands/task.ts";
import { verifyTask } from "../../tasks/commands/verify_task.ts";
import { readNamedText } from "../../tasks/io/mod.ts";
import { ENDINGS, parseContract } from "../../tasks/mod.ts";
import { command } from "../command.ts";

const ACTIONS = ["declare", "verify", "approve", "submit", "list"] as const;

export default command({
  usage: ["declare FILE", "verify [TASK] [--ended HOW] [--run ID]", "approve [TASK]", "submit [TASK]", "list"],
  about: "A declared contract is shown in the brief and the gate, and checked by `prove` and `ci`. `list` gives " +
    "each one's state. TASK is a contract's name or id. `submit` signs the worker's reads, for a verifier in another checkout. " +
    "`verify` exits 0 only on verified_complete.",
  example: "assay task verify annual-summary --as ada",
  arity: [1, 2],
  flags: {
    ended: { value: "HOW", help: `how the harness saw the run end: ${ENDINGS.join(", ")}` },
    run: { value: "ID", help: "the run whose stopped calls block the task" },
  },
  async run({ args: [action, task], flags, shared }) {
    switch (conform(oneOf(ACTIONS), action, complainAbout("assay task"))) {
      case "declare": {
        if (task === undefined) throw new AssayError("No contract was named", "run `assay task declare FILE`");
        const declared = await declareTask(parseContract(readNamedText(shared.cwd, task), task), shared);
        return { json: declared, text: (style) => renderDeclared(declared, style) };
      }
      case "verify": {
        const ended = conform(oneOf(ENDINGS), flags.ended ?? "finished", complainAbout("--ended"));
        const report = await verifyTask(task, { ...shared, ended, run: flags.run });
        return { json: report, text: (style) => renderTaskReport(report, style), exitCode: report.claim ? 0 : 1 };
      }
      case "approve": {
        const approval = await approveTask(task, shared);
        return { json: approval, text: () => `Approved the work as it is now (${shortId(approval.id)})` };
      }
      case "submit": {
        const submitted = await submitTask(task, shared);
        return { json: submitted, text: () => `Signed ${counted(submitted.reads, "new read")} into the ledger` };
      }
      case "list": {
        const tasks = await listTasks(shared);
        return { json: { tasks }, text: (style) => renderTasks(tasks, style) };
      }
    }
  },
});
