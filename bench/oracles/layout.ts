// What each language's own tools take a source to mean, apart from comments, layout and types.

import ts from "npm:typescript@5.9.3";

/** For each source a string that is equal where the meaning is, or null if it does not parse. */
export async function meaningsOf(ending: string, sources: readonly string[]): Promise<(string | null)[]> {
  if (ending !== "py" && ending !== "go") return sources.map((source) => emitted(ending, source));
  const script = `${import.meta.dirname}/layout.${ending}`;
  const [program, args] = ending === "py" ? ["python3", ["-Wignore", script]] : ["go", ["run", script]];
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped" }).spawn();
  await new Blob([JSON.stringify(sources)]).stream().pipeTo(child.stdin);
  return await new Response(child.stdout).json();
}

function emitted(ending: string, source: string): string | null {
  const { outputText, diagnostics = [] } = ts.transpileModule(source, {
    fileName: `file.${ending}`,
    reportDiagnostics: true,
    compilerOptions: {
      target: ts.ScriptTarget.ESNext,
      jsx: ts.JsxEmit.React,
      removeComments: true,
      verbatimModuleSyntax: true,
    },
  });
  const code = outputText.replace(/^export \{\};$/m, "");
  return diagnostics.length > 0 ? null : shapeOf(ts.createSourceFile("file.js", code, ts.ScriptTarget.ESNext));
}

/** The emitted code keeps the source's quotes, line breaks and parentheses, so its tree is compared. */
function shapeOf(node: ts.Node): string {
  if (ts.isParenthesizedExpression(node)) return shapeOf(node.expression);
  const parts: unknown[] = [node.kind, node.flags & (ts.NodeFlags.BlockScoped | ts.NodeFlags.OptionalChain)];
  if ("text" in node && !ts.isSourceFile(node)) parts.push(JSON.stringify(node.text));
  if ("operator" in node) parts.push(node.operator);
  const isList = ts.isBlock(node) || ts.isSourceFile(node);
  node.forEachChild((child) => {
    const isEmpty = isList && ts.isEmptyStatement(child) || ts.isSemicolonClassElement(child);
    if (!isEmpty) parts.push(shapeOf(child));
  });
  return `(${parts.join(" ")})`;
}
