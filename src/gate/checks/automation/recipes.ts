// The recipes of a Makefile, without the shell that only carries a runner's output and exit code around.

import { rulesFor } from "../../../graph/mod.ts";
import { simpleCommands } from "../../../host/mod.ts";

const GO_PACKAGES = /(?:\$\(shell |\$\$\(|`)go list \.\/\.\.\.(?: *\| *grep (?:'[^']*'|[^)`'|])+)*[)`]/g;
const PACKAGE_LOOP = /\bfor (\w+) in \.\/\.\.\. *;/;
const KEYWORDS = /^((if|then|elif|else|fi|do|done|\{|\})( |$))+/;
const REDIRECTION = / (?:\d?>&\d|\d?>>? ?[\w./-]+)(?= |$)/g;
/** Commands that pass on what a runner wrote, or look in it for the failure that its exit code shows too. */
const PLUMBING = [
  /^(cat|tee)( -a)?( [\w.-]+\.(out|log|tmp|txt))+$/,
  /^grep -v \S+$/,
  /^grep( -[qE]+)? ["']?[\^ -]*(FAIL|(build|setup) failed)["']? [\w.-]+$/,
  /^\[ (-[nz]( "+)?|-f [\w.-]+\.out|\$\$\? -(ne|eq) 0) \]$/,
];

/** The lines of shell that `make` runs for some targets, and for all that those need. */
export function recipeLines(makefile: string, targets: readonly string[]): string[] {
  return rulesFor(makefile, targets).flatMap(({ lines }) => lines.map(unwrapped));
}

function unwrapped(line: string): string {
  // A variable that the Makefile never sets is there for a person's extra arguments.
  let text = line.replace(GO_PACKAGES, "./...").replace(/ \$[({](?:[A-Z_]*(?:ARGS|FLAGS|OPTS))[)}](?= |$)/g, "");
  const [loop, variable] = PACKAGE_LOOP.exec(text) ?? [];
  if (loop) text = text.replace(loop, "").replace(new RegExp(`"?\\$\\$\\{?${variable}\\b\\}?"?`, "g"), "./...");
  return simpleCommands(text)
    .map((tokens) => tokens.filter((token) => token !== '""').join(" "))
    .map((command) => command.replace(KEYWORDS, "").replace(REDIRECTION, ""))
    .filter((command) => command !== "" && !PLUMBING.some((pattern) => pattern.test(command)))
    .join("; ");
}
