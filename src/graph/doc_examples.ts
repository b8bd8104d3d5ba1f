import { isWithin } from "../host/mod.ts";
import type { Draft } from "./draft.ts";
import type { CheckCommands } from "./graph.ts";
import type { Layout } from "./layout.ts";
import type { SharedTree } from "./tree.ts";

const MARKDOWN = /\.(md|markdown|mdx)$/i;
const EXAMPLE = /^[\s>]*`{3,}\s*([cm]?[jt]sx?|javascript|typescript)\b/m;

/** `deno test --doc` runs the examples in Markdown. Such a file is no test, so the tests that run with it stand for it. */
export function addDocExampleEdges(
  network: Draft,
  layout: Layout,
  tree: SharedTree,
  checks: readonly CheckCommands[],
): void {
  const runsExamples = (words: readonly string[]): boolean =>
    ["deno", "test", "--doc"].every((it) => words.includes(it));
  for (const { cwd } of checks.filter(({ commands }) => commands.some(runsExamples))) {
    const pages = tree.filesUnder(cwd).filter((path) => MARKDOWN.test(path) && EXAMPLE.test(tree.text(path) ?? ""));
    const on = { name: `the examples in Markdown under ${cwd}`, members: () => pages };
    for (const test of layout.tests) if (isWithin(cwd, test)) network.add(test, [{ on, kind: "data" }]);
  }
}
