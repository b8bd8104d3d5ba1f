export { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
