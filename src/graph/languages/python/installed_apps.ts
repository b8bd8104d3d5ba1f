// Django's INSTALLED_APPS, which is seldom one list: `DJANGO_APPS + LOCAL_APPS`, `[*BASE, "shop"]`, `.append("debug")`.

/** Where a name that is filled may stand. An argument such as `default=` counts only if it is named like a list of apps. */
const PLACE = /^|^[ \t]+(?=\w+[^\w=])|\b(?=[A-Z_]{0,60}APPS\b)/;
const OPERATOR = /[ \t]*(?::[^=\n]{1,80}|\[[^\]\n]{0,40}\][ \t]*|\+)?=(?!=)|\.(?:append|extend|insert)\b/;
const FILLING = new RegExp(`(?:${PLACE.source})(\\w+)(?:${OPERATOR.source})`, "gm");
const PIECE = /#.*|"([^"\n]*)"|'([^'\n]*)'|\w+|\\\n|[()[\]{}\n]/g;
/** The parts are often in another file of the settings, where only their names tell what they are. */
const LIST_OF_APPS = /^[A-Z_]*APPS$/;

/** The modules that a file installs. Django loads an app's models, admin and more by convention, so each ends in `*`. */
export function installedApps(text: string): string[] {
  const fillings = [...text.matchAll(FILLING)];
  const values = new Map<string, string[]>();
  fillings.forEach(({ 0: start, 1: name = "", index }, at) => {
    values.getOrInsert(name, []).push(text.slice(index + start.length, fillings[at + 1]?.index));
  });
  const apps: string[] = [];
  const names = new Set(values.keys().filter((name) => LIST_OF_APPS.test(name)));
  for (const name of names) {
    for (const [piece, double, single] of (values.get(name) ?? []).flatMap(piecesOfStatement)) {
      const app = double ?? single;
      if (app === undefined) names.add(piece);
      else if (/^\w[\w.]*$/.test(app)) apps.push(`${app.replace(/(\.apps)?\.[A-Z]\w*$/, "")}.*`);
    }
  }
  return apps;
}

/** The strings, words and brackets of a value: up to the end of its line or call, outside brackets. */
function piecesOfStatement(text: string): RegExpExecArray[] {
  const pieces: RegExpExecArray[] = [];
  let depth = 0;
  for (const found of text.matchAll(PIECE)) {
    if (depth < 0 || (found[0] === "\n" && depth === 0)) break;
    depth += Number("([{".includes(found[0])) - Number(")]}".includes(found[0]));
    pieces.push(found);
  }
  return pieces;
}
