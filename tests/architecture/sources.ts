// The package's own source as TypeScript's parser sees it.

import ts from "npm:typescript@5.9.3";
import { folderOf, resolvePath } from "../../src/host/path.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { filesUnder } from "../support/project_files.ts";
import { PROJECT } from "../support/temp_repo.ts";

/** What a file imports, and the names from outside that it uses: `fetch`, `Date.now`, `new Date()`. */
export function outline(path: string, text: string) {
  const imports = [];
  const uses = new Set<string>();
  const add = ({ text }, how) =>
    imports.push({ to: text.startsWith(".") ? resolvePath(folderOf(path), text) : text, how });
  const visit = (node) => {
    if (ts.isImportDeclaration(node)) {
      return void add(node.moduleSpecifier, node.importClause?.isTypeOnly ? "type" : "static");
    }
    if (ts.isExportDeclaration(node) && node.moduleSpecifier) {
      return void add(node.moduleSpecifier, node.isTypeOnly ? "type" : "static");
    }
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
      if (ts.isStringLiteral(node.arguments[0])) add(node.arguments[0], "dynamic");
      else uses.add("import()");
    }
    if (ts.isNewExpression(node) && !node.arguments?.length) uses.add(`new ${node.expression.getText()}()`);
    if (ts.isPropertyAccessExpression(node) && ts.isIdentifier(node.expression)) uses.add(node.getText());
    if (ts.isIdentifier(node) && node.parent.name !== node) uses.add(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  return { text, imports, uses };
}

export const SOURCES = new Map(
  ["mod.ts", "facts.ts", "tasks.ts", "cli.ts", ...filesUnder("src")].filter((path) => path.endsWith(".ts")).map(
    (path) => {
      return [path, outline(path, Deno.readTextFileSync(join(PROJECT, path)))];
    },
  ),
);

/** All that these files load by the given kinds of import, each with the chain that leads to it. `skipped` lists imports as "A > B". */
export function loadedBy(paths: string[], kinds = ["static", "dynamic"], skipped: string[] = []) {
  const chains = new Map(paths.map((path) => [path, path]));
  for (const [path, chain] of chains) {
    for (const { to, how } of SOURCES.get(path)?.imports ?? []) {
      if (kinds.includes(how) && !skipped.includes(`${path} > ${to}`)) chains.getOrInsert(to, `${chain} > ${to}`);
    }
  }
  return chains;
}
