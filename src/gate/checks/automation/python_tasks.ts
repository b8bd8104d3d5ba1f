// The environments of tox and the sessions of nox.

import { childOf, commandLine, isRecord, resolvePath } from "../../../host/mod.ts";
import { iniValue } from "../selection/ini.ts";
import type { Listing } from "../selection/listing.ts";
import { stringsOf, tomlOf, valueAt } from "../selection/manifest.ts";
import { type Script, UNKNOWN } from "./script.ts";

/** The names of the environments and sessions that hold a project's ordinary tests. */
const ROUTINE = /^(py[\d.]*|(run_)?(unit_?)?tests?|unit|pytest)?$/;
/** A line that tox runs only in some environments, or whose failure it ignores. */
const CONDITIONAL = /^(- |[\w{}!,.-]+(, [\w{}!,.-]+)*:\s)/;
const PYTHON_TOKEN = /#.*|[fr]?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|[()[\]{},]|[^#"'()[\]{},\s]+/g;

/** What tox runs in a folder, by `tox.ini`, `setup.cfg`, `tox.toml` or `pyproject.toml`. */
export function toxScripts(folder: string, listing: Listing): Script[] {
  const inIni = ["tox.ini", "setup.cfg"].flatMap((name) => iniEnvironments(listing.text(childOf(folder, name))));
  const table = (name: string): unknown => tomlOf(childOf(folder, name), listing);
  const inToml = [table("tox.toml"), valueAt(table("pyproject.toml"), "tool", "tox")].flatMap(tomlEnvironments);
  return [...inIni, ...inToml].map(({ name, commands, env, changedir = "." }) => ({
    source: "tox",
    isRoutine: ROUTINE.test(name),
    steps: commands.map((command) => ({
      text: substituted(command),
      folder: resolvePath(folder, substituted(changedir.trim())) ?? UNKNOWN,
      env: Object.fromEntries(env.map(([name, value]) => [name, substituted(value)])),
    })),
  }));
}

interface ToxEnvironment {
  readonly name: string;
  readonly commands: readonly string[];
  readonly env: readonly (readonly [name: string, value: string])[];
  readonly changedir: string | undefined;
}

function iniEnvironments(text: string): ToxEnvironment[] {
  return [...text.matchAll(/^\[(testenv(?::(.+?))?)\]/gm)].map(([, section = "", name = ""]) => {
    const inherited = (key: string): string | undefined =>
      iniValue(text, section, key) ?? iniValue(text, "testenv", key);
    const linesOf = (value = ""): string[] =>
      value.replaceAll("\\\n", " ").split("\n").map((line) => line.trim()).filter((line) => !CONDITIONAL.test(line));
    return {
      name,
      commands: ["commands_pre", "commands"].flatMap((key) => linesOf(iniValue(text, section, key))),
      env: linesOf(inherited("set_?env")).flatMap((line) => {
        const [, variable, value = ""] = /^(\w+)\s*=\s*(.*)/.exec(line) ?? [];
        return variable ? [[variable, value] as const] : [];
      }),
      changedir: inherited("change_?dir"),
    };
  });
}

function tomlEnvironments(tox: unknown): ToxEnvironment[] {
  const legacy = stringsOf(valueAt(tox, "legacy_tox_ini")).flatMap((text) =>
    iniEnvironments(text.replace(new RegExp(`^${/^[ \t]*(?=\[)/m.exec(text)?.[0] ?? ""}`, "gm"), ""))
  );
  const base = valueAt(tox, "env_run_base");
  const named = Object.entries(Object(valueAt(tox, "env")));
  const wordsOf = (word: unknown): string[] => stringsOf(isRecord(word) ? word.default : word);
  const tables = [["", base] as const, ...named].map(([name, table]): ToxEnvironment => ({
    name,
    commands: [valueAt(table, "commands_pre"), valueAt(table, "commands")].flat().filter(Array.isArray)
      .map((command) => commandLine(command.flatMap(wordsOf))),
    env: Object.entries(Object(valueAt(table, "set_env") ?? valueAt(base, "set_env")))
      .map(([variable, value]) => [variable, stringsOf(value)[0] ?? UNKNOWN] as const),
    changedir: stringsOf(valueAt(table, "change_dir"))[0],
  }));
  return [...legacy, ...tables];
}

/** Fills in tox's substitutions as a run with no arguments would. */
function substituted(text: string): string {
  return text.replace(/\{(toxinidir|tox_root)\}/g, ".").replace(/\{env_?python\}/g, "python")
    .replace(/\{env_?bin_?dir\}(\/|\{\/\})/g, "").replaceAll("{/}", "/").replaceAll("{:}", ":")
    .replace(/('?)\{(?:posargs|env:\w+(?=:)):?([^{}]*)\}\1|\[\]/g, "$2").replace(/\{\S*\}/g, () => UNKNOWN);
}

/** What the sessions of a folder's `noxfile.py` run. The file is read, and never run. */
export function noxScripts(folder: string, listing: Listing): Script[] {
  const functions = listing.text(childOf(folder, "noxfile.py")).split(/^def /m).slice(1);
  return functions.map((text) => {
    const forAll = variablesIn(text, /\.env\[["'](\w+)["']\]\s*=\s*["']([^"'\n]*)["']/g);
    const steps = [...text.matchAll(/^[^#\n]*?\b\w+\.run\(/gm)].map(({ index, 0: opening }) => {
      const given = argumentsAt(text.slice(index + opening.length));
      const words = given.filter((source) => !/^(\*|\w+=)/.test(source))
        .map((source) => /^r?(["'])([^"']*)\1$/.exec(source)?.[2])
        .map((word) => word === undefined ? UNKNOWN : commandLine([word]));
      const own = variablesIn(given.find((source) => source.startsWith("env=")) ?? "", /["'](\w+)["']:["'](.*?)["']/g);
      return { text: words.join(" "), folder, env: { ...forAll, ...own } };
    });
    return { source: "nox", isRoutine: ROUTINE.test(/^\w+/.exec(text)?.[0] ?? "?"), steps };
  });
}

/** The source of each argument of a call, given the text after its opening bracket. */
function argumentsAt(text: string): string[] {
  const given = [""];
  let depth = 0;
  for (const [token] of text.matchAll(PYTHON_TOKEN)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (depth < 0) break;
    if (depth === 0 && token === ",") given.push("");
    else if (!token.startsWith("#")) given[given.length - 1] += token;
  }
  return given.filter(Boolean);
}

function variablesIn(text: string, assignment: RegExp): Record<string, string> {
  return Object.fromEntries(text.matchAll(assignment).map(([, name, value]) => [name, value]));
}
