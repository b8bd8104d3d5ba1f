import { agentHere, type SignerOptions } from "../gate/io/mod.ts";
import { addressedTo, type GateReport } from "../gate/mod.ts";

/** The report for whoever runs the command. Without a name, a command that has no terminal may be an agent's. */
export async function forReader<Report extends GateReport>(
  report: Report,
  options: SignerOptions,
  unattended = !Deno.stdout.isTerminal(),
): Promise<Report> {
  // The steps that any author can take read the same for everybody.
  if (report.steps?.every(({ by, action }) => by === "author" && action.kind !== "respond")) return report;
  const agent = await agentHere(options, unattended);
  return agent ? addressedTo(agent, report) : report;
}
