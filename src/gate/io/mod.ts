// Reads what the gate decides by.
//
// - A `Project` is a repository, its base and the base's policy.
// - A `Session` adds the change, what it owes and the ledger: all that one command reads before it decides or signs.
// - A `Supplement` is something owed besides checks. A folder above the gate implements it, and hands it in.

export { agentHere } from "./agent.ts";
export { agentName, inheritedName, isRunByAgent } from "./harness.ts";
export { newIgnoredImports } from "./ignored_imports.ts";
export { Log } from "./log.ts";
export { moduleNamed, openChange, projectPath } from "./open_change.ts";
export { withOverrides } from "./overrides.ts";
export {
  openProject,
  type Project,
  projectAt,
  type ProjectOptions,
  unobservedProjectAt,
  workingPolicyText,
  workingText,
} from "./project.ts";
export { saveOutput } from "./save_output.ts";
export { baseTip, caseOf, openSession, type Session, sessionOn } from "./session.ts";
export { ATTESTORS, namedSigner, oneOffRunner, signerFor, type SignerOptions } from "./signer.ts";
export { askEach, type CheckedFile, type Findings, type Supplement } from "./supplement.ts";
export { withGrammars } from "./grammars.ts";
export { summarized, withSecretsMasked } from "./summarize.ts";
export { detectIn, withDetectedPolicy } from "./detection.ts";
