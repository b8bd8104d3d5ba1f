import { closestMatch } from "./libraries/leven.ts";

/** "1 test", "2 tests". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The first few of a list, and how many more there are. */
export function listed(items: Iterable<string>, most = 3): string {
  const all = [...items];
  return all.length <= most ? all.join(", ") : `${all.slice(0, most).join(", ")} and ${all.length - most} more`;
}

/** Text of at most so many characters, and a mark if there was more. */
export function clipped(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most).toWellFormed()}…`;
}

/** A hint for a mistyped word: the nearest known one if any is near, else what there is to choose from. */
export function suggestion(word: string, known: Iterable<string>): string {
  const choices = [...known];
  const near = closestMatch(word, choices, { maxDistance: Math.max(2, Math.floor(word.length / 3)) });
  if (near !== undefined) return `did you mean "${near}"?`;
  return choices.length === 0 ? "there are none to choose from" : `choose from ${listed(choices, 12)}`;
}

/** A command as one would type it into a POSIX shell. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => /^[\w@%+=:,./{}-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}
