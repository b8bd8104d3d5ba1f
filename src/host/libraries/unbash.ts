export { type Command, forEachChild, parse as parseShell, type SyntaxNode } from "npm:unbash@6.0.6";
