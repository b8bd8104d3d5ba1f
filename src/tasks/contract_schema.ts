import { ABOUT_THE_CHANGE, type FactClaim } from "../facts/mod.ts";
import { selection, wordsSchema } from "../gate/mod.ts";
import * as v from "../host/libraries/valibot.ts";
import { decodeText, isRecord, resolvePath } from "../host/mod.ts";
import { closedObject, complainAbout, conform, oneOf, readDocument, tryJsonc } from "../host/parsing/mod.ts";
import type { Snapshot } from "../snapshot/mod.ts";
import type { Condition, Contract, Expectation } from "./contract.ts";
import { DECIMAL_MARKS } from "./documents/amount.ts";
import { FORMATS } from "./formats.ts";
import { isOutside } from "./permits/resource.ts";
import { admissionSchema } from "./reads/admission_schema.ts";
import { DATE_ORDERS } from "./reads/find_period.ts";
import { rangeOf } from "./reads/request.ts";

/** A path or glob from the project's root, in the one spelling that snapshots use. */
const path = v.pipe(
  wordsSchema,
  v.transform((text) => text.trim().replaceAll("\\", "/")),
  v.check(
    (text) => !isOutside(text) && resolvePath(".", text) !== undefined,
    "this path leads outside the project\ngive it from the project's root",
  ),
  v.transform((text) => resolvePath(".", text)!),
);
const paths = v.pipe(
  selection(path),
  v.check((globs) => globs.some((glob) => !glob.startsWith("!")), "exceptions alone match nothing\nadd a path"),
);
const tolerance = v.optional(v.pipe(v.number(), v.minValue(0)));
/** A year or a number may be written without quotes. */
const words = v.union([wordsSchema, v.pipe(v.number(), v.transform(String))]);

/** An object whose other keys depend on its `kind`. */
function byKind<Output>(
  kinds: Readonly<Record<string, v.ObjectEntries>>,
  shared: v.ObjectEntries = {},
): v.GenericSchema<unknown, Output> {
  const kind = oneOf(Object.keys(kinds));
  return v.lazy((input): v.GenericSchema => {
    if (!isRecord(input) || !v.is(kind, input.kind)) {
      return v.looseObject({ kind }, `expected an object with a "kind"\nchoose from ${kind.options.join(", ")}`);
    }
    return closedObject({ kind, ...kinds[input.kind], ...shared });
  }) as v.GenericSchema<unknown, Output>;
}

const expectation = v.pipe(
  byKind<Expectation>({
    series: {
      folder: path,
      request: v.optional(words),
      from: v.optional(words),
      to: v.optional(words),
      match: v.optional(paths),
      dateOrder: v.optional(oneOf(DATE_ORDERS)),
    },
    files: { paths },
    cone: { module: path },
    change: {},
  }),
  v.rawCheck(({ dataset, addIssue }) => {
    if (dataset.issues || !dataset.typed || dataset.value.kind !== "series") return;
    const range = rangeOf(dataset.value);
    if ("unclear" in range) addIssue({ message: `${range.unclear}\nsee docs/tasks.md for the forms of a request` });
  }),
);

const claim = v.pipe(
  v.looseObject({ kind: wordsSchema }),
  v.check(
    ({ observe, data }) => !observe && data === undefined,
    "this claim says nothing of the world\nassert a value",
  ),
  v.transform((value) => value as FactClaim),
);

const when = { when: v.optional(paths) };
const either = { fact: { claim }, changed: { paths }, exists: { paths }, manual: { statement: wordsSchema } };

/** A fact about the change may stand for itself. It is stored in the long form, which every release reads. */
function condition(kinds: Readonly<Record<string, v.ObjectEntries>>): v.GenericSchema<unknown, Condition> {
  const short = Object.fromEntries(Object.entries(ABOUT_THE_CHANGE).map(([kind, { params }]) => [kind, params]));
  return v.pipe(
    byKind<Condition>({ ...kinds, ...short }, when),
    v.transform((given): Condition => {
      if (!Object.hasOwn(short, given.kind)) return given;
      const { when, ...claim } = given;
      return { kind: "fact", claim: claim as FactClaim, ...when && { when } };
    }),
  );
}

const postcondition = condition({
  ...either,
  check: { name: wordsSchema },
  gate: {},
  coverage: { of: expectation },
  file: { path, format: v.optional(oneOf(FORMATS)) },
  figures: { path, sources: paths, decimal: v.optional(oneOf(DECIMAL_MARKS)), tolerance },
  current: { path, tolerance },
  untouched: { paths },
});

const names = v.optional(v.array(wordsSchema));

const contractSchema: v.GenericSchema<unknown, Contract> = v.pipe(
  closedObject({
    name: v.pipe(
      v.string(),
      v.regex(/^[\p{L}\d][\p{L}\d._-]*$/u, "this is not a name\nuse letters, digits and dashes"),
    ),
    goal: wordsSchema,
    worker: wordsSchema,
    subjects: v.optional(selection(path)),
    context: v.optional(v.array(expectation), []),
    postconditions: v.optional(v.array(postcondition), []),
    forbidden: v.optional(v.array(condition(either)), []),
    allowPartial: v.optional(v.boolean(), false),
    approvals: v.optional(v.array(wordsSchema), []),
    admission: v.optional(admissionSchema),
    needs: v.optional(closedObject({ read: names, write: names, net: names, run: names, env: names })),
  }),
  v.forward(
    v.check(({ worker, approvals }) => !approvals.includes(worker), "the worker cannot approve its task\nname another"),
    ["approvals"],
  ),
);

/** Reads a contract from JSON with comments. A mistake is refused with its line and key. */
export function parseContract(text: string, source: string): Contract {
  const { value, complain } = readDocument(text, source);
  return conform(contractSchema, value, complain);
}

/** Checks a contract that was built in code, and fills in its defaults. */
export function checkContract(value: unknown): Contract {
  return conform(contractSchema, value, complainAbout("the contract"));
}

/** The contract in a value, if it is one. */
export function tryContract(value: unknown): Contract | undefined {
  const result = v.safeParse(contractSchema, value);
  return result.success ? result.output : undefined;
}

/** Whether a file of a snapshot holds a contract. */
export function isContractFile(path: string, snapshot: Snapshot): boolean {
  const bytes = /\.jsonc?$/.test(path) ? snapshot.read(path) : undefined;
  return bytes !== undefined && tryContract(tryJsonc(decodeText(bytes))) !== undefined;
}
