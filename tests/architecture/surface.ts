// All that programs may rely on, as text. To record a change: deno run -A tests/architecture/surface.ts

import ts from "npm:typescript@5.9.3";
import { SHARED_FLAGS, spelled } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { PROJECT } from "../support/temp_repo.ts";

export const RECORDED = join(import.meta.dirname, "surface.txt");

const entry = join(PROJECT, "mod.ts");
const program = ts.createProgram([entry], { module: ts.ModuleKind.Preserve, noLib: true, types: [] });
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });
const target = (symbol) => symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** The declaration of each name that mod.ts exports. */
export const EXPORTS = new Map(
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) => [symbol.name, target(symbol).declarations[0]]),
);

/** Without bodies, and with `?` in place of a parameter's default. */
function outside(declaration) {
  const withoutInsides = (context) =>
    function visit(node) {
      if (ts.isBlock(node) || node.kind === ts.SyntaxKind.ExportKeyword) return undefined;
      if (!ts.isParameter(node)) return ts.visitEachChild(node, visit, context);
      const optional = node.initializer ? ts.factory.createToken(ts.SyntaxKind.QuestionToken) : node.questionToken;
      const name = ts.isIdentifier(node.name) ? node.name : "options";
      return ts.factory.createParameterDeclaration(node.modifiers, node.dotDotDotToken, name, optional, node.type);
    };
  return ts.transform(declaration, [withoutInsides]).transformed[0];
}

/** The exports, and the types and tables of values that they are made from. */
function library(): string[] {
  const declarations = new Set(EXPORTS.values());
  const follow = (node) => {
    const name = node.typeName ?? node.exprName ?? (ts.isExpressionWithTypeArguments(node) && node.expression);
    const symbol = name && checker.getSymbolAtLocation(name);
    const [declaration] = symbol && target(symbol).declarations || [];
    if (declaration && !ts.isTypeParameterDeclaration(declaration)) declarations.add(declaration);
    if (!ts.isBlock(node)) ts.forEachChild(node, follow);
  };
  declarations.forEach(follow);
  return [...declarations].sort((a, b) => a.name.text < b.name.text ? -1 : 1).map((node) => {
    const text = printer.printNode(ts.EmitHint.Unspecified, outside(node), node.getSourceFile());
    return EXPORTS.get(node.name.text) === node ? `export ${text}` : text;
  });
}

async function commandLine(): Promise<string[]> {
  const lines = (flags = {}) =>
    Object.entries(flags).map(([name, { value, repeats }]) => {
      return ["   ", spelled(name), value, repeats && "…"].filter(Boolean).join(" ");
    });
  const commands = await Promise.all(COMMANDS.map(async ({ name, needs, load }) => {
    const { arity = [0, 0], flags } = (await load()).default;
    return [`assay ${name} (arguments: ${arity.join(" to ")}; needs: ${needs})`, ...lines(flags)];
  }));
  return ["assay", ...lines(SHARED_FLAGS), ...commands.flat()];
}

export async function surface(): Promise<string> {
  return `${[...await commandLine(), "", ...library()].join("\n")}\n`;
}

if (import.meta.main) await Deno.writeTextFile(RECORDED, await surface());
