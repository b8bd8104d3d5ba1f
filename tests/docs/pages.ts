import { join } from "../../src/host/libraries/os_path.ts";
import { filesUnder } from "../support/project_files.ts";
import { PROJECT } from "../support/temp_repo.ts";

/** The text of each page of the manual, by its path. */
export const PAGES = new Map(
  ["README.md", "ARCHITECTURE.md", ...filesUnder("docs").filter((path) => path.endsWith(".md"))]
    .map((path) => [path, Deno.readTextFileSync(join(PROJECT, path)).replaceAll("\r\n", "\n")]),
);

/** A page's fenced blocks. `kind` is what follows the opening fence, such as "sh" or "sh no-run". */
export function blocksOf(page: string) {
  return [...page.matchAll(/^```(.*)\n([^]*?)^```$/gm)].map(([, kind, text]) => ({ kind, text }));
}

/** A shell block's commands, each with the exit code that its comment promises, if it does. */
export function commandsOf(block: string) {
  return block.replace(/\\\n\s*/g, "").trim().split("\n").map((line) => {
    const [command, comment = ""] = line.split(/ +# /);
    return { command, exit: Number(/^exits with (\d)/.exec(comment)?.[1] ?? NaN) };
  });
}
