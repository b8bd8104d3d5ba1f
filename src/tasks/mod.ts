// Work that is declared beforehand, and verified by somebody other than its worker.
//
// - A `Contract` says what a task must read, may do, and must leave behind.
// - A `Task` is the declaration of one that stands. Its `Term`s are all that it asks, as one list.
// - `progress/` works out which tasks a change answers to, and where each term stands. An *inspection* is somebody's
//   signed look at the terms that are about files; the ledger's runs decide the others.
// - `reads/` compares the files that should have been read with those that were.
// - `documents/` traces a document's figures to their sources.
// - `permits/` decides whether an effect, such as writing a file, is allowed.

export { asksNothing, type Expectation } from "./contract.ts";
export { parseContract } from "./contract_schema.ts";
export { DECIMAL_MARKS } from "./documents/amount.ts";
export { describeFigureCheck, figuresFile } from "./documents/figures.ts";
export { ENDINGS } from "./outcome.ts";
export { flagsAmong } from "./permits/flags.ts";
export type { Permit } from "./permits/judge.ts";
export { type Admission, type AdmissionPolicy, ADMISSIONS } from "./reads/admission.ts";
export { parseAdmissionPolicy } from "./reads/admission_schema.ts";
export type { Coverage } from "./reads/coverage.ts";
export { DATE_ORDERS } from "./reads/find_period.ts";
export { parseOpenedList } from "./reads/opened_list.ts";
