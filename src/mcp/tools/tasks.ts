import { EFFECTS } from "../../gate/mod.ts";
import { resolve } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, counted, decodeText, folderOf } from "../../host/mod.ts";
import { oneOf } from "../../host/parsing/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import { renderAdmissions } from "../../render/admission.ts";
import { renderCoverage } from "../../render/coverage.ts";
import { renderDocumentCheck, renderDocumentRecord } from "../../render/document.ts";
import { renderPermit } from "../../render/permit.ts";
import { PLAIN } from "../../render/style.ts";
import { renderDeclared, renderTaskReport, renderTasks } from "../../render/task.ts";
import { admitFiles } from "../../tasks/commands/admission.ts";
import { checkDocument, recordDocument } from "../../tasks/commands/document.ts";
import { judgeToolCall } from "../../tasks/commands/permit.ts";
import { permitContract, permitFlags } from "../../tasks/commands/permit_flags.ts";
import { coverReads } from "../../tasks/commands/project_coverage.ts";
import { listTasks } from "../../tasks/commands/list_tasks.ts";
import { approveTask, declareTask, submitTask } from "../../tasks/commands/task.ts";
import { verifyTask } from "../../tasks/commands/verify_task.ts";
import {
  type AdmissionPolicy,
  DATE_ORDERS,
  DECIMAL_MARKS,
  type Expectation,
  figuresFile,
  parseAdmissionPolicy,
  parseContract,
} from "../../tasks/mod.ts";
import type { Connection } from "../connection.ts";
import { anyObject, flag, text, type Tool, tool } from "../tool.ts";
import { fileAt } from "./read.ts";

const rules = v.optional(text("A file of admission rules"));

/** The tools for contracts, sources and what a run may do. */
export const TASK_TOOLS: Readonly<Record<string, Tool>> = {
  coverage: tool({
    description:
      "Compares the files that are expected with the reads that were recorded. Give one of folder, cone and change.",
    access: "reads",
    input: {
      folder: v.optional(text("Expect a series, such as monthly reports, in this folder")),
      request: v.optional(text('What is wanted of it: a year, a period, "A to B" or "last N months"')),
      from: v.optional(text("Its first item")),
      to: v.optional(text("Its last item")),
      match: v.optional(v.array(text("A glob of the files to consider"))),
      dateOrder: v.optional(oneOf(DATE_ORDERS)),
      cone: v.optional(text("Expect the files in this module's cone")),
      change: flag("Expect the changed files"),
      reader: v.optional(text("Whose reads count. By default, yours")),
      rules,
    },
    async call({ folder, cone, change, reader, rules, ...question }, connection) {
      needOneOf({ folder, cone, change });
      const ofGraph: Expectation = cone ? { kind: "cone", module: cone } : { kind: "change" };
      const expected: Expectation = folder
        ? { kind: "series", folder: await connection.locate(folder), ...question }
        : ofGraph;
      const options = {
        ...connection.project,
        reader: reader ?? connection.signer().as,
        admission: await rulesIn(rules, connection),
      };
      const coverage = await coverReads(expected, options);
      return { json: coverage, text: renderCoverage(coverage, PLAIN) };
    },
  }),

  task: tool({
    description: "Contracts, signed before the work. The worker may declare one, and submit its reads; " +
      "only somebody else may verify or approve.",
    access: "runs",
    input: {
      action: oneOf(["list", "declare", "submit", "verify", "approve"]),
      task: v.optional(text("A contract's name or id, if there are several")),
      contract: v.optional(v.union([text("For declare: the contract's file"), anyObject])),
      run: v.optional(text("For verify: the run whose stopped calls block the task")),
    },
    async call({ action, task, contract, run: id }, connection, run) {
      switch (action) {
        case "list": {
          const tasks = await listTasks(connection.project);
          return { json: { tasks }, text: renderTasks(tasks, PLAIN) };
        }
        case "declare": {
          needOneOf({ contract });
          const given = typeof contract === "string"
            ? parseContract(await textAt(contract, connection), contract)
            : contract;
          const declared = await declareTask(given, connection.signer());
          return { json: declared, text: renderDeclared(declared, PLAIN) };
        }
        case "submit": {
          const submitted = await submitTask(task, connection.signer());
          return { json: submitted, text: `Signed ${counted(submitted.reads, "new read")} into the ledger` };
        }
        case "verify": {
          const report = await verifyTask(task, { ...connection.signer(), ...run, run: id });
          return { json: report, text: renderTaskReport(report, PLAIN) };
        }
        case "approve": {
          const approval = await approveTask(task, connection.signer());
          return { json: approval, text: `Approved the work as it is now (${shortId(approval.id)})` };
        }
      }
    },
  }),

  document: tool({
    description: "Records, beside a document, the row counts and column totals of its CSV, TSV or JSON sources; " +
      "or checks whether they still hold.",
    access: "writes",
    input: {
      action: oneOf(["record", "check"]),
      document: text("The document's file"),
      sources: v.optional(v.array(text("For record: a table that it draws on")), []),
      decimal: v.optional(oneOf(DECIMAL_MARKS)),
      tolerance: v.optional(v.pipe(v.number(), v.description("For check: how far a total may move"))),
    },
    async call({ action, document, sources, decimal, tolerance }, connection) {
      const path = await connection.locate(document);
      await connection.reach(figuresFile(path), action === "record" ? "write" : "read");
      if (action === "record") {
        for (const source of sources) await connection.reach(source);
        const record = await recordDocument(path, sources, { ...connection.project, decimal });
        return { json: record, text: renderDocumentRecord(record, PLAIN) };
      }
      const check = checkDocument(path, { ...connection.project, tolerance });
      // Anybody can write the file of figures, so the sources that it names are held to the same bounds.
      for (const source of check.sources) {
        await connection.reach(resolve(connection.repo.root, folderOf(path), source.path));
      }
      return { json: check, text: renderDocumentCheck(check, PLAIN) };
    },
  }),

  admit: tool({
    description:
      "Whether files may inform an answer, by provenance alone: admitted, review or excluded, and by which rule.",
    access: "reads",
    input: { paths: v.pipe(v.array(text("A file or a folder")), v.minLength(1, "name a file or a folder")), rules },
    async call({ paths, rules }, connection) {
      const inside = await Promise.all(paths.map((path) => connection.locate(path)));
      const sources = admitFiles(inside, await rulesIn(rules, connection) ?? { rules: [] }, connection.repo.root);
      return { json: { sources }, text: renderAdmissions(sources, PLAIN) };
    },
  }),

  permit: tool({
    description: "Asks the effect rules and the rule of two whether you may do something. It does not do it. " +
      "Give one of effect, flags and task.",
    access: "reads",
    input: {
      effect: v.optional(oneOf(EFFECTS)),
      resource: v.optional(text("The effect's path, URL or command")),
      flags: v.optional(v.array(text("A permission flag of Deno"))),
      task: v.optional(text("A declared contract, whose narrowest flags are wanted")),
    },
    async call({ effect, resource, flags, task }, { project, actor }) {
      needOneOf({ effect, flags, task });
      if (effect) {
        const permit = await judgeToolCall({ ...actor, effect, resource }, project);
        return { json: permit, text: renderPermit(permit, PLAIN) };
      }
      const options = { ...project, ...actor };
      const permit = await (flags ? permitFlags(flags, options) : permitContract(task!, options));
      return { json: permit, text: renderPermit(permit, PLAIN, flags ? undefined : permit.flags) };
    },
  }),
};

function needOneOf(choices: Record<string, unknown>): void {
  if (Object.values(choices).filter(Boolean).length === 1) return;
  throw new AssayError("Cannot tell what is asked", `give exactly one of: ${Object.keys(choices).join(", ")}`);
}

async function textAt(path: string, connection: Connection): Promise<string> {
  return decodeText((await fileAt(connection, path)).bytes);
}

async function rulesIn(path: string | undefined, connection: Connection): Promise<AdmissionPolicy | undefined> {
  return path === undefined ? undefined : parseAdmissionPolicy(await textAt(path, connection), path);
}
