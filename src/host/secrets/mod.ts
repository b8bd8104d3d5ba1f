// Finds secrets in files, and keeps them out of whatever is stored or shown.

export { findSecrets, MASK, maskSecrets, type SecretFinding, secretLines } from "./find.ts";
export { maskValues, secretValues } from "./variables.ts";
