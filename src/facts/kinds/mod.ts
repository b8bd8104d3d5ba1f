import type { Kinds } from "../kind.ts";
import { addressed } from "./addressed.ts";
import { BINARY_KINDS } from "./binary.ts";
import { BYTE_KINDS } from "./bytes.ts";
import { CHANGE_KINDS } from "./changes.ts";
import { CODE_KINDS } from "./code.ts";
import { DATA_KINDS } from "./data.ts";
import { EMULATION_KINDS } from "./emulation.ts";
import { EVIDENCE_KINDS } from "./evidence.ts";
import { FUNCTION_KINDS } from "./functions.ts";
import { INSTRUCTION_KINDS } from "./instructions.ts";
import { PROOF_KINDS } from "./proof.ts";
import { PROTOBUF_KINDS } from "./protobuf.ts";
import { TEXT_KINDS } from "./text.ts";

/** Every built-in kind of claim. */
export const KINDS: Kinds = {
  ...addressed(BYTE_KINDS),
  ...TEXT_KINDS,
  ...DATA_KINDS,
  ...CODE_KINDS,
  ...CHANGE_KINDS,
  ...EVIDENCE_KINDS,
  ...BINARY_KINDS,
  ...PROTOBUF_KINDS,
  ...INSTRUCTION_KINDS,
  ...EMULATION_KINDS,
  ...PROOF_KINDS,
  ...FUNCTION_KINDS,
};
