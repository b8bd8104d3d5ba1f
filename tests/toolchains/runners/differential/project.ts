/**
 * A small project whose own command passes. Its code and its tests agree on the number 42, so that one set of edits
 * serves every language. Most have two modules: an ordinary test checks `cart`, and another only loads `tax`. What
 * checks `tax`, and what fails but is left out, is the sample's point.
 */
export interface Project {
  /** The project's own test command, for a shell. */
  readonly command: string;
  /** What a checkout needs first, for a shell. `$TOOLS` is the folder of the installed runners. */
  readonly install?: string;
  readonly files: Readonly<Record<string, string>>;
  /** Files in which another number makes the command fail. */
  readonly watched: readonly string[];
}

/** Projects by runner, and then by what is special about them. */
export type Projects = Record<string, Record<string, Project>>;
