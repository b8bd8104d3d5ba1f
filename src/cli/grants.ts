/** What a command needs of Deno's permissions, at the most. */
export const GRANTS = {
  read: ["--allow-read"],
  git: ["--allow-read", "--allow-run=git"],
  write: ["--allow-read", "--allow-write", "--allow-run=git"],
  sign: ["--allow-read", "--allow-write", "--allow-env", "--allow-run=git,ssh-keygen"],
  run: ["--allow-read", "--allow-write", "--allow-env", "--allow-run"],
} as const;

/** The name of one of those sets. */
export type Needs = keyof typeof GRANTS;

/** By command, the options and other words that ask for more than its usual work, and what it needs with one of them. */
export const WIDER_NEEDS: Readonly<Record<string, Readonly<Record<string, Needs>>>> = {
  gate: { "github": "sign" },
  review: { "--replay": "run" },
  report: { "--out": "write" },
  check: { "--record": "run", "--required": "run", "--allow-code": "run" },
  coverage: { "--reader": "git", "--cone": "git", "--change": "git" },
  document: { "record": "write" },
  permit: { "--effect": "sign" },
};
