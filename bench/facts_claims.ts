// Claims whose truth is known by other means than Assay's: Node's Buffer and crypto, V8's regular expressions, other
// YAML and TOML parsers, TypeScript's parser, and git. The false ones are near misses.

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { parse as parseToml } from "npm:@iarna/toml@2.2.5";
import ts from "npm:typescript@5.9.3";
import { parse as parseYaml } from "npm:yaml@2.8.1";
import { folderOf, resolvePath } from "../src/host/path.ts";
import { join } from "../src/host/libraries/os_path.ts";
import type { FactClaim } from "../mod.ts";

/** A claim, and whether it is true. */
export interface Case {
  readonly claim: FactClaim;
  readonly truth: boolean;
}

const FILES_PER_KIND = 30;
const COMMITS = 12;

let seed = 1;

function below(limit: number): number {
  seed = seed * 48271 % 2147483647;
  return seed % limit;
}

function pick<Item>(items: readonly Item[]): Item {
  return items[below(items.length)]!;
}

async function git(cwd: string, ...args: string[]): Promise<{ ok: boolean; text: string }> {
  const { success, stdout } = await new Deno.Command("git", { args, cwd }).output();
  return { ok: success, text: new TextDecoder().decode(stdout) };
}

/** Makes claims about a checkout. Disposing of them removes the patches that they name. */
export async function claimsAbout(cwd: string): Promise<{ cases: Case[] } & AsyncDisposable> {
  const listing = (await git(cwd, "ls-files", "-sz")).text.split("\0");
  const paths = listing.filter((entry) => entry.startsWith("100")).map((entry) => entry.split("\t")[1]!);
  const read = (path: string): Buffer => Buffer.from(Deno.readFileSync(join(cwd, path)));
  const about = (names: RegExp, make: (path: string, bytes: Buffer) => Iterable<Case>): Case[] => {
    const matching = paths.filter((path) => names.test(path));
    const chosen = new Set(matching.slice(0, FILES_PER_KIND).map(() => pick(matching)));
    return [...chosen].flatMap((path) =>
      [...make(path, read(path))].map(({ claim, truth }) => ({ claim: { ...claim, path }, truth }))
    );
  };
  const scratch = await Deno.makeTempDir();
  const cases = [
    ...about(/./, byteCases),
    ...about(/\.(md|txt|[jt]s|py|go|rs|java)$/, textCases),
    ...about(/\.(json|ya?ml|toml)$/, dataCases),
    ...about(/(?<!\.d)\.ts$/, (path, bytes) => codeCases(path, bytes, paths)),
    ...await Array.fromAsync(historyCases(cwd, scratch)),
  ];
  return { cases, [Symbol.asyncDispose]: () => Deno.remove(scratch, { recursive: true }) };
}

function* byteCases(_: string, bytes: Buffer): Generator<Case> {
  if (bytes.length < 32) return;
  const offset = below(bytes.length - 16);
  const real = bytes.subarray(offset, offset + 8 + below(8));
  const flipped = Buffer.from(real);
  flipped[below(8)]! ^= 1 << below(8);
  for (const value of [real, flipped]) {
    const hex = value.toString("hex");
    yield { claim: { kind: "bytes_at", offset, expected: hex }, truth: value === real };
    const pattern = `${hex.slice(0, 4)}??${hex.slice(6)}`;
    const truth = new RegExp(pattern.replace(/../g, (pair) => pair === "??" ? "." : `\\x${pair}`), "s").test(
      bytes.toString("latin1"),
    );
    yield { claim: { kind: "pattern_present", pattern }, truth };
    yield { claim: { kind: "string_present", value: value.toString() }, truth: bytes.includes(value.toString()) };
    const numbers = (from: Buffer) => [from.readUInt16BE(), from.readUInt32LE(), from.readBigUInt64BE()].map(String);
    for (const [index, [kind, endian]] of ([["u16_at", "be"], ["u32_at", "le"], ["u64_at", "be"]] as const).entries()) {
      const expected = numbers(value)[index];
      yield { claim: { kind, offset, endian, expected }, truth: expected === numbers(real)[index] };
    }
  }
  for (const content of [bytes, bytes.subarray(1)]) {
    const expected = createHash("sha256").update(content).digest("hex");
    yield { claim: { kind: "file_hash", expected }, truth: content === bytes };
  }
}

function* textCases(_: string, bytes: Buffer): Generator<Case> {
  const lines = bytes.toString().split(/\r\n|\r|\n/).map((line) => line.trim());
  const real = pick(lines);
  if (real.length < 4 || real.length > 120 || /[^ -~]/.test(real)) return;
  for (const line of [real, real.slice(0, -1), real.toUpperCase()]) {
    yield { claim: { kind: "line_present", line }, truth: lines.includes(line.trim()) };
    yield { claim: { kind: "line_absent", line }, truth: !lines.includes(line.trim()) };
    const pattern = line.trim().replace(/[^\w ]/g, "\\$&").replace(/ +/g, "\\s+").replace(/\d+/g, "\\d+");
    const matches = lines.some((text) => new RegExp(pattern).test(text));
    yield { claim: { kind: "regex_present", pattern }, truth: matches };
    yield { claim: { kind: "regex_absent", pattern }, truth: !matches };
  }
}

function* dataCases(path: string, bytes: Buffer): Generator<Case> {
  let value: unknown;
  try {
    const text = bytes.toString();
    if (path.endsWith(".json")) value = JSON.parse(text);
    else value = path.endsWith(".toml") ? parseToml(text) : parseYaml(text, { merge: true, logLevel: "error" });
  } catch {
    return;
  }
  let pointer = "";
  while (typeof value === "object" && value !== null && Object.keys(value).length > 0) {
    const [key, child] = pick(Object.entries(value));
    pointer += `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    value = child;
  }
  if (pointer === "" || !(typeof value === "string" || typeof value === "number" || typeof value === "boolean")) return;
  yield { claim: { kind: "field", pointer, expected: value }, truth: true };
  yield {
    claim: { kind: "field", pointer, expected: typeof value === "string" ? `${value} ` : String(value) },
    truth: false,
  };
  for (const exists of [true, false]) yield { claim: { kind: "field", pointer, exists }, truth: exists };
  if (typeof value !== "number") return;
  for (const tolerance of [1, 0.5]) {
    yield { claim: { kind: "number", pointer, expected: value + 1, tolerance }, truth: tolerance === 1 };
  }
}

function* codeCases(path: string, bytes: Buffer, paths: readonly string[]): Generator<Case> {
  const { statements } = ts.createSourceFile(path, bytes.toString(), ts.ScriptTarget.Latest, true);
  const hasExportList = statements.some(ts.isExportDeclaration);
  for (const node of statements) {
    if (
      (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) && node.name
    ) {
      const flags = ts.getCombinedModifierFlags(node);
      const truth = (flags & ts.ModifierFlags.ExportDefault) === ts.ModifierFlags.Export;
      if (truth || !hasExportList) yield { claim: { kind: "file_exports", name: node.name.text }, truth };
    }
    const specifier = ts.isImportDeclaration(node) ? (node.moduleSpecifier as ts.StringLiteral).text : "";
    const target = specifier.startsWith(".") ? resolvePath(folderOf(path), specifier) : undefined;
    const on = target && [target, `${target}.ts`].find((candidate) => paths.includes(candidate));
    if (!on) continue;
    yield { claim: { kind: "dependency_present", on }, truth: true };
    yield { claim: { kind: "dependency_absent", on }, truth: false };
  }
}

async function* historyCases(cwd: string, scratch: string): AsyncGenerator<Case> {
  const commits = (await git(cwd, "rev-list", "--first-parent", `-${COMMITS}`, "HEAD")).text.trim().split("\n");
  for (const [index, newer] of commits.slice(0, -1).entries()) {
    const older = commits[index + 1]!;
    yield { claim: { kind: "commit_ancestor", commit: older, of: newer }, truth: true };
    yield { claim: { kind: "commit_ancestor", commit: newer, of: older }, truth: false };
    for (const [from, to] of [[older, newer], [newer, older]]) {
      const path = join(scratch, `${from}-${to}.patch`);
      await git(cwd, "diff", `--output=${path}`, from!, to!);
      yield { claim: { kind: "patch_applies", path }, truth: (await git(cwd, "apply", "--check", path)).ok };
    }
  }
}
