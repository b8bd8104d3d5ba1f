import { encodeText } from "../mod.ts";
import { scanForSecrets } from "./scan.ts";

/** A secret in a file. It holds too little to use the secret. */
export interface SecretFinding {
  readonly rule: string;
  readonly line: number;
  /** The first few characters. */
  readonly preview: string;
  /** Equal for equal secrets. Never store it: a weak password can be guessed from its hash. */
  readonly fingerprint: string;
}

/** What stands in place of a secret. */
export const MASK = "[masked]";

const PREVIEW_LENGTH = 4;
// The rule set wants a whole, valid key. Output may hold one that is cut short, indented or quoted line by line.
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----[^]*?(?:-----END [A-Z ]{1,40}-----|$)/g;

/** The secrets in a file, by secretlint's recommended rules. No comment in the file can switch a rule off. */
export async function findSecrets(path: string, text: string): Promise<SecretFinding[]> {
  const findings: SecretFinding[] = [];
  let line = 1;
  let counted = 0;
  for (const { rule, start, end } of await scanForSecrets(path, text)) {
    for (; counted < start; counted++) if (text[counted] === "\n") line++;
    const secret = text.slice(start, end);
    const preview = `${secret.slice(0, Math.min(PREVIEW_LENGTH, secret.length / 4))}…`;
    findings.push({ rule, line, preview, fingerprint: await fingerprintOf(secret) });
  }
  return findings;
}

/** The numbers of the lines that hold any part of a secret, or repeat one where no rule would know it. */
export async function secretLines(path: string, text: string): Promise<Set<number>> {
  const found = (await scanForSecrets(path, text)).map(({ start, end }) => text.slice(start, end));
  const secrets = new Set([...found, ...text.match(PRIVATE_KEY) ?? []].filter((secret) => secret !== ""));
  const blotted = [...secrets].sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, secret.replace(/[^\n]/g, "\0")), text);
  return new Set(blotted.split("\n").flatMap((line, index) => line.includes("\0") ? [index + 1] : []));
}

/** Replaces each secret in a text. */
export async function maskSecrets(text: string): Promise<string> {
  let masked = "";
  let copied = 0;
  // Output may quote any file, and this name turns on the rule for registry tokens.
  for (const { start, end } of await scanForSecrets(".npmrc", text)) {
    if (start >= copied) masked += text.slice(copied, start) + MASK;
    copied = Math.max(copied, end);
  }
  return (masked + text.slice(copied)).replace(PRIVATE_KEY, MASK);
}

/** White space is left out, so that a key is the same in a CRLF checkout or after it is indented. */
async function fingerprintOf(secret: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", encodeText(secret.replace(/\s+/g, "")))).toHex();
}
