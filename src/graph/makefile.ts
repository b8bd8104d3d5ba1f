// Reads a Makefile as far as its rules are plain: conditions count as true, and functions are not evaluated.

const RULE =
  /^([^\s:=#][^:=\n]*?)::?(?!:?=)([^;\n]*)(?:;(.*))?((?:\n(?:\t.*|#.*|(?:ifn?(?:eq|def)|else|endif)\b.*|$))*)/gm;
const ASSIGNMENT = /^(?:export +|override +)?(\w+) *[:?+]*= *(.*)/gm;
const MOST_EXPANSIONS = 4;

/** The files that a Makefile includes, as written. */
export function includedBy(text: string): string[] {
  return [...expanded(text).matchAll(/^[-s]?include +(.*)/gm)].flatMap(([, names = ""]) => names.trim().split(/\s+/));
}

/** The shell lines that making some targets may run, those of their prerequisites included. By default, the first's. */
export function recipesOf(text: string, targets: readonly string[]): string[] {
  const rules = [...expanded(text).matchAll(RULE)].map(([, names = "", needs = "", inline = "", body = ""]) => ({
    names: names.trim().split(/\s+/),
    needs: needs.trim().split(/\s+/),
    lines: [inline, ...body.split("\n").filter((line) => line.startsWith("\t"))],
  }));
  const first = rules.flatMap(({ names }) => names).filter((name) => !name.startsWith(".")).slice(0, 1);
  const wanted = new Set(targets.length > 0 ? targets : first);
  const lines: string[] = [];
  for (const target of wanted) {
    for (const rule of rules.filter(({ names }) => names.includes(target))) {
      for (const need of rule.needs) wanted.add(need);
      lines.push(...rule.lines.map((line) => line.replace(/^[\s@+-]+/, "")));
    }
  }
  return lines;
}

function expanded(text: string): string {
  let whole = text.replaceAll("\r\n", "\n").replaceAll("\\\n", " ");
  const values = new Map(whole.matchAll(ASSIGNMENT).map(([, name = "", value = ""]) => [name, value])).set(
    "MAKE",
    "make",
  );
  for (let round = 0; round < MOST_EXPANSIONS; round++) {
    whole = whole.replace(/\$[({](\w+)[)}]/g, (reference, name) => values.get(name) ?? reference);
  }
  return whole;
}
