import { MASK } from "./find.ts";

const SECRET_NAME = /TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(KEY|PASS|PAT|AUTH|DSN)$|_PWD$|_KEY_/i;
const PASSWORD_IN_URL = /:\/\/[^/\s:@]*:([^/\s@]+)@/;
// Masking a value like "true" or "test" would hide more than it protects.
const SHORTEST_SECRET = 8;

/** The values of variables that are named like secrets, line by line, and the passwords in other variables' URLs. */
export function secretValues(variables: Iterable<readonly [name: string, value: string]>): string[] {
  return [...variables]
    .flatMap(([name, value]) => SECRET_NAME.test(name) ? value.split("\n") : PASSWORD_IN_URL.exec(value)?.[1] ?? [])
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** Replaces each of the values in a text. */
export function maskValues(text: string, values: readonly string[]): string {
  return values.reduce((masked, value) => masked.replaceAll(value, MASK), text);
}
