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
