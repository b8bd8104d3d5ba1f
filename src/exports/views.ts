export { exportClaims, type ExportOptions, type ExportReport } from "../gate/commands/export.ts";
export type { Envelope } from "../gate/attestations/dsse.ts";
export type { InTotoResource, TestResultStatement } from "../gate/attestations/statement.ts";
export { type ChangedEdge, type GraphDiff, graphDiff } from "../gate/commands/graph_diff.ts";
export {
  type GraphNode,
  type ModuleEdge,
  type ModuleGraph,
  moduleGraph,
  type ModuleGraphOptions,
} from "../gate/commands/module_graph.ts";
export type { ChangeReport, ReportedModule } from "../gate/commands/report.ts";
export { report } from "../library/report.ts";
export type { DiffLine, FileDiff } from "../gate/change/file_diffs.ts";
