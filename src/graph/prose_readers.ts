// A *chore* is a script that maintains the project, such as one that tidies the docs or writes release notes. Wide
// guesses take it in with the rest of its package. Were it to pass on the prose that it reads, one line of the docs
// would reach every test that starts a process. So that prose is an input only of the code that is seen to use the chore.
// The same goes for the prose that a test reads: if an edit of it breaks anything, that test shows it.

import { attempt, folderOf, isWithin, memoize, nameOf, relativePath } from "../host/mod.ts";
import type { Findings, Workbench } from "./explicit.ts";
import type { TestRole } from "./graph.ts";
import { manifestReader } from "./manifests/mod.ts";
import { isGuess, kindOf, type Reason } from "./reasons.ts";
import { searchFor } from "./tree.ts";

const CHORE = /^(scripts?|hack|tools|docs?|\.github)\/.*\.(py|rb|[cm]?[jt]s)$/;
/** A process that starts one of these may run any script. */
const TASK_RUNNERS = "sh bash make just task npm pnpm yarn bun deno tox nox invoke poe hatch rake";

function isRead(reason: Reason): boolean {
  return kindOf(reason) === "data" || kindOf(reason) === "assumed";
}

/**
 * Notes who is seen to use each chore and test, so it must come before the guesses. The function that it returns comes
 * after them, and moves their edges to prose and settings onto those users. `checksText` is all that the checks run.
 */
export function findReadersOfProse(
  { network, layout, tree }: Workbench,
  { scans }: Findings,
  roles: ReadonlyMap<string, TestRole>,
  checksText: string,
): () => void {
  const homeOf = (path: string): string => layout.packageAt(folderOf(path));
  const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, "");
  const namesOf = (path: string): string =>
    [nameOf(path), ...[".", "/"].map((joint) => nameOf(folderOf(path)) + joint + stemOf(path))].join(" ");
  /** Beside dependencies and tasks, a manifest names the programs that its package ships. */
  const shippedBy = memoize((root: string): string => {
    const manifests = layout.index.filesIn(root).filter((path) => layout.manifests.has(path));
    return JSON.stringify(manifests.map((at) => attempt(() => manifestReader(at)?.(tree.text(at) ?? "").rest)));
  });
  const isChore = (path: string): boolean =>
    /(^|\/)(script|hack|tools|doc|\.github)/.test(path) && CHORE.test(relativePath(homeOf(path), path)) &&
    !roles.has(path) && !layout.configuration.has(path) &&
    !searchFor(namesOf(path)).test(checksText + shippedBy(homeOf(path)));
  const chores = new Set(scans.keys().filter(isChore));
  /** Only a runner loads these unasked. Any other helper of the tests may be what a guess is about. */
  const isForRunner = (path: string): boolean =>
    layout.tests.has(path) || (nameOf(path) === "conftest.py" && !layout.idle.has(path));
  const usersOf = network.backwards((reason) => !isGuess(reason));

  const isAside = (path: string): boolean =>
    layout.idle.has(path) && (!layout.code.has(path) || layout.toolSettings.has(path));
  const starters = [...scans].filter(([, { blindSpots }]) => blindSpots?.some(({ kind }) => kind === "process"))
    .map(([path]) => path);
  const mayStart = (chore: string): string[] =>
    starters.filter((path) => tree.hasAnyWord(path, stemOf(chore)) || tree.hasAnyWord(path, TASK_RUNNERS));
  const testsBeside = (chore: string): string[] =>
    [...layout.tests].filter((test) => isWithin(folderOf(chore), test) || nameOf(test).includes(stemOf(chore)));

  const runnersOf = (chore: string): string[] => [
    ...mayStart(chore).filter((path) => !chores.has(path)),
    ...testsBeside(chore),
  ];

  return () => {
    for (
      const [reader, withheld] of network.withhold([...chores, ...scans.keys().filter(isForRunner)], isAside, isRead)
    ) {
      const users = network.pathsOf(usersOf(network.nodesOf([reader, ...chores.has(reader) ? runnersOf(reader) : []])));
      const on = { name: `what ${reader} reads`, members: () => withheld.map(({ on }) => on) };
      for (const user of users.difference(chores)) {
        const edges = user === reader ? withheld : [{ on, kind: "assumed" } as const];
        if (isForRunner(user)) network.addUnshared(user, edges);
        else network.add(user, edges);
      }
    }
  };
}
