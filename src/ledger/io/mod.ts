// The ledger's files and the private keys, on disk. The `Journal` reads the ledger for one command, and appends to it.

export { Journal, type JournalOptions } from "./journal.ts";
export { createKey, defaultHome, findKey, keyFromEnvironment, rememberSshKey } from "./keyring.ts";
export { listLedger, readStored } from "./store.ts";
