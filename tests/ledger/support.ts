// Signed entries without a repository, for tests that need thousands of them.

import { verifyFile } from "../../src/ledger/trust.ts";
import { packEntries } from "../../src/ledger/file.ts";
import { assembleLedger } from "../../src/ledger/ledger.ts";
import { ed25519Key, generatePrivateKey, sealEntries } from "../../src/ledger/signing/signer.ts";
import { blake3 } from "../../src/snapshot/hashing/blake3.ts";

async function person(name, role) {
  return { ...await ed25519Key(await generatePrivateKey()), name, roles: [role] };
}

export const [agent, critic, owner] = await Promise.all([
  person("agent", "doer"),
  person("critic", "reviewer"),
  person("owner", "human"),
]);

export const TRUST = {
  identities: new Map([agent, critic, owner].map(({ name, key, roles }) => [name, { key, roles }])),
  runners: [],
  secretFor: () => "",
};

export function claimOn(module) {
  const subjects = { [module]: blake3(new TextEncoder().encode(module)) };
  return { type: "claim", predicate: "tests-pass", scope: "cone", subjects };
}

export function moveOn(claim, move, follows = [claim.id]) {
  const type = ["contest", "accept-finding", "supersede"].includes(move) ? "response" : "verdict";
  return { type, move, claim: claim.id, follows, reason: "because" };
}

export async function signed(signer, body, at = new Date()) {
  return (await sealEntries([body], signer, at))[0];
}

/** Reads stored files as the gate reads new ones. */
export async function ledgerOfFiles(stored) {
  const files = await Promise.all(stored.map((file) => verifyFile(file, false, TRUST)));
  return assembleLedger(files.filter((file) => file.entries), files.filter((file) => file.message), () => undefined);
}

export function ledgerOf(entries) {
  return ledgerOfFiles(entries.map((entry) => packEntries([entry])));
}
