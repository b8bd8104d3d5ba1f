// Reads a Makefile as far as its rules are plain: conditions count as true, and functions are not evaluated.

const RULE =
  /^([^\s:=#][^:=\n]*?)::?(?!:?=)([^;\n]*)(?:;(.*))?((?:\n(?:\t.*|#.*|(?:ifn?(?:eq|def)|else|endif)\b.*|$))*)/gm;
const ASSIGNMENT = /^(?:export +|override +)?(\w+) *[:?+]*= *(.*)/gm;
const MOST_EXPANSIONS = 4;

/** The files that a Makefile includes, as written. */
export function includedBy(text: string): string[] {
  return [...expanded(text).matchAll(/^[-s]?include +(.*)/gm)].flatMap(([, names = ""]) => names.trim().split(/\s+/));
}

/** How a target is made. */
export interface Rule {
  readonly target: string;
  /** Lines of shell. */
  readonly lines: readonly string[];
}

/** The rules for some targets, or else for the first, and for all that those need. */
export function rulesFor(text: string, targets: readonly string[]): Rule[] {
  const rules = [...expanded(text).matchAll(RULE)].map(([, names = "", needs = "", inline = "", body = ""]) => ({
    names: names.trim().split(/\s+/),
    needs: needs.trim().split(/\s+/),
    lines: [inline, ...body.split("\n").filter((line) => line.startsWith("\t"))],
  }));
  const first = rules.flatMap(({ names }) => names).filter((name) => !name.startsWith(".")).slice(0, 1);
  const wanted = new Set(targets.length > 0 ? targets : first);
  const found: Rule[] = [];
  for (const target of wanted) {
    for (const rule of rules.filter(({ names }) => names.includes(target))) {
      for (const need of rule.needs) wanted.add(need);
      found.push({ target, lines: rule.lines.map((line) => line.replace(/^[\s@+-]+/, "")) });
    }
  }
  return found;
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
