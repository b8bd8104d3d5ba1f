export {
  applyEdits,
  modify,
  type Node as JsonNode,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "npm:jsonc-parser@3.3.1";
