// Decides which ledger files can be trusted.

import type { Entry } from "./entry.ts";
import { signedBytes, type StoredFile, unpackEntries } from "./file.ts";
import type { Problem, SignedFile } from "./ledger.ts";
import type { Identity } from "./roster.ts";
import { isSharedKey, verifySignature } from "./signing/verify.ts";

/** Whose signatures count. */
export interface Trust {
  /** The base's roster. */
  readonly identities: ReadonlyMap<string, Identity>;
  /** The public keys of one-off runners. */
  readonly runners: readonly string[];
  /** The shared secret, asked for only when an entry is signed with it. Throws if it is not the one for that key. */
  secretFor(key: string): string;
}

/**
 * Checks a file's form and signatures. A merged file was held against the roster of its day, so it stays good when
 * a key is removed. A new one must be signed by the roster as the base has it now.
 */
export async function verifyFile(file: StoredFile, merged: boolean, trust: Trust): Promise<SignedFile | Problem> {
  const { path } = file;
  const entries = unpackEntries(file);
  if (!Array.isArray(entries)) {
    if (entries.newer) {
      return {
        file: path,
        message: `${path} is from a newer Assay: ${entries.why}`,
        fix: "upgrade Assay",
        newer: true,
      };
    }
    return damaged(path, entries.why);
  }
  for (const entry of entries) {
    const stranger = merged ? undefined : whyNotOnRoster(entry, trust);
    if (stranger) {
      const fix = "remove the file and have somebody on the roster sign again, or merge the roster's change first";
      return { file: path, message: `${path} is signed by ${entry.by.name}, ${stranger}`, fix };
    }
    if (!await isGenuine(entry, merged, trust)) return damaged(path, `a signature of ${entry.by.name} does not hold`);
  }
  return { path, entries, merged };
}

/** The problem of a file that is not what was written. */
export function damaged(path: string, why: string): Problem {
  return {
    file: path,
    message: `${path} is damaged: ${why}`,
    fix: "restore it from git, or remove it if git has no good copy",
  };
}

function whyNotOnRoster({ by }: Entry, { identities, runners }: Trust): string | undefined {
  if (runners.includes(by.key)) {
    return by.roles.every((role) => role === "runner") ? undefined : "who is trusted as a runner and no more";
  }
  const identity = identities.get(by.name);
  if (!identity) return "who is not on the base's roster";
  if (identity.key !== by.key) return "with a key that the base's roster does not give that name";
  const taken = by.roles.find((role) => !identity.roles.includes(role));
  return taken && `whom the base's roster does not make a ${taken}`;
}

function isGenuine(entry: Entry, merged: boolean, trust: Trust): Promise<boolean> | boolean {
  const { key } = entry.by;
  if (!isSharedKey(key)) return verifySignature(key, entry.signature, signedBytes(entry));
  // A shared secret that was replaced is gone for good. What was merged under it rests on the base's history.
  if (merged && !trust.identities.values().some((identity) => identity.key === key)) return true;
  return verifySignature(key, entry.signature, signedBytes(entry), trust.secretFor(key));
}
