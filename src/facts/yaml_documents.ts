// Reads YAML as the tools that people configure with it do.

import {
  CORE_SCHEMA,
  defineMappingTag,
  defineScalarTag,
  defineSequenceTag,
  parseYamlDocuments,
} from "../host/libraries/yaml.ts";
import { isRecord } from "../host/mod.ts";

const MAX_COPIES = 1e6;

const ANY_LOCAL_TAG = { matchByTagPrefix: true, identify: () => false };

/** A tool's own tag, as in `!Ref name`, reads as `{"!Ref": "name"}`. */
const SCHEMA = CORE_SCHEMA.withTags(
  defineScalarTag("!", { ...ANY_LOCAL_TAG, resolve: (text, _, tag) => ({ [tag]: text }) }),
  defineSequenceTag("!", {
    ...ANY_LOCAL_TAG,
    create: (tag) => ({ tag, items: [] as unknown[] }),
    addItem: ({ items }, item) => void items.push(item),
    finalize: ({ tag, items }) => ({ [tag]: items }),
  }),
  defineMappingTag("!", {
    ...ANY_LOCAL_TAG,
    create: (tag) => ({ tag, pairs: new Map<unknown, unknown>() }),
    addPair: ({ pairs }, key, value) => (pairs.set(key, value), ""),
    has: ({ pairs }, key) => pairs.has(key),
    finalize: ({ tag, pairs }) => ({ [tag]: Object.fromEntries(pairs) }),
    keys: Object.keys,
    get: (tagged, key) => tagged[String(key)],
  }),
);

/** The documents in a text, without the empty ones. */
export function yamlDocuments(text: string): unknown[] {
  return parseYamlDocuments(text, { schema: SCHEMA }).filter((document) => document !== null).map(withMerges);
}

/** Applies merge keys (`<<`) in place. YAML 1.2 dropped them, and the tools that people configure did not. */
function withMerges(document: unknown): unknown {
  const seen = new Set<unknown>();
  let copies = 0;
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null || seen.has(value)) return;
    seen.add(value);
    Object.values(value).forEach(visit);
    if (!isRecord(value)) return;
    const merged = [value["<<"]].flat();
    if (!merged.every(isRecord)) return;
    delete value["<<"];
    for (const [key, item] of merged.flatMap(Object.entries)) {
      if (++copies > MAX_COPIES) throw new RangeError("its merge keys make it too large");
      if (!Object.hasOwn(value, key)) Object.defineProperty(value, key, { value: item, enumerable: true });
    }
  };
  visit(document);
  return document;
}
