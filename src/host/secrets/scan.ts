// Drives secretlint's rules directly. Its own engine reads the environment, keeps a profile of every file, and obeys
// comments that switch it off, which would let a change judge itself.

import { secretlintRules } from "../libraries/secretlint.ts";

/** A stretch of text that a rule takes for a secret. */
export interface SecretSpan {
  readonly rule: string;
  readonly start: number;
  readonly end: number;
}

/** What a rule's `report` is given, once its message has passed through our translator. */
interface Report {
  readonly message: { readonly props: Readonly<Record<string, unknown>> };
  readonly range: readonly [number, number];
}

/** The part of secretlint's rule interface that its scanners use. */
interface Scanner {
  readonly meta: { readonly id: string };
  create(context: object, options: object): { file(source: { filePath: string; content: string }): unknown };
}

const SCANNERS = (secretlintRules as unknown as Scanner[]).filter(({ meta }) => !meta.id.endsWith("filter-comments"));

// One rule takes quadratic time on a long line, so text is scanned in windows that overlap by more than any secret.
const WINDOW = 64 * 1024;
const OVERLAP = 16 * 1024;

/** Every secret in a text, in order. Some rules look only at files of certain names. */
export async function scanForSecrets(path: string, text: string): Promise<SecretSpan[]> {
  const spans: SecretSpan[] = [];
  for (let from = 0; from < text.length; from += WINDOW) {
    const offset = Math.max(0, from - OVERLAP);
    for (const { rule, start, end } of await scanWindow(path, text.slice(offset, from + WINDOW + OVERLAP))) {
      const isOurs = offset + start >= from && offset + start < from + WINDOW;
      if (isOurs) spans.push({ rule, start: offset + start, end: offset + end });
    }
  }
  return spans.sort((a, b) => a.start - b.start || b.end - a.end);
}

async function scanWindow(filePath: string, content: string): Promise<SecretSpan[]> {
  const spans: SecretSpan[] = [];
  for (const scanner of SCANNERS) {
    const rule = scanner.meta.id.replace("@secretlint/secretlint-rule-", "");
    const context = {
      createTranslator: () => (_id: string, props = {}) => ({ props }),
      report: (report: Report) => spans.push({ rule, ...locate(report, content) }),
    };
    await scanner.create(context, {}).file({ filePath, content });
  }
  return spans;
}

/** A range has the secret's length, but some rules start it at the name before it. The message has the value. */
function locate({ message, range: [start, end] }: Report, content: string): { start: number; end: number } {
  const value = Object.values(message.props).find((prop) => typeof prop === "string" && prop.length === end - start);
  const found = typeof value === "string" ? content.indexOf(value, start) : -1;
  return found < 0 ? { start, end } : { start: found, end: found + end - start };
}
