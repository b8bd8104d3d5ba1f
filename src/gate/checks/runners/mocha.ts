import { parseYaml } from "../../../host/libraries/yaml.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import { settingsAt, settingsIn } from "./config_strings.ts";
import type { Package, Proposal } from "./package.ts";
import { readArguments } from "./scripts.ts";
import { testsAt, testsNotAt } from "./test_globs.ts";

const RULES = {
  valued:
    `-r --require -R --reporter -O --reporter-option --reporter-options -u --ui -t --timeout -s --slow -g --grep -f
    --fgrep --config --package --extension --file --ignore --exclude --spec --global --globals -n --node-option --import
    --loader --watch-files --watch-ignore`,
  dropped:
    `-R --reporter -O --reporter-option --reporter-options -b --bail -w --watch --watch-files --watch-ignore --spec
    --inspect --inspect-brk`,
};
const CONFIGS = ["cjs", "js", "mjs", "yaml", "yml", "jsonc", "json"].map((extension) => `.mocharc.${extension}`);

/** The check for a project that runs `mocha` with these arguments. */
export function mocha(pkg: Package, args: readonly string[]): Proposal {
  const { flags, places, valuesOf } = readArguments(args, RULES);
  const configured = configuration(pkg, valuesOf("--config")[0] ?? CONFIGS.find((name) => pkg.has(name)));
  const setting = (name: string): string[] => [...valuesOf(`--${name}`), ...configured(name)];
  const specs = [...places, ...setting("spec")];
  const extensions = setting("extension").flatMap((list) => list.split(",")).map((name) => name.replace(/^\./, ""));
  const name = extensions.length === 1 ? `*.${extensions[0]}` : `*.{${extensions.join(",") || "js,cjs,mjs"}}`;
  const inFolder = setting("recursive").some((value) => value !== "false") ? `**/${name}` : name;
  if (configured("spec").length > 0) {
    pkg.note("Mocha adds its configured `spec` to any selection, so all tests will run");
  }
  return {
    tool: "mocha",
    predicate: "tests-pass",
    run: [
      "mocha",
      ...flags,
      ...configured("bail").length > 0 ? ["--no-bail"] : [],
      "--reporter=json",
      "--reporter-option=output={report}",
      "{tests}",
    ],
    report: "mocha-json",
    places: [...places, ...valuesOf("--spec")],
    tests: [
      ...testsAt(pkg, specs.length > 0 ? specs : ["test"], [inFolder]),
      ...testsNotAt(pkg, [...setting("ignore"), ...setting("exclude")]),
    ],
  };
}

function configuration(pkg: Package, path: string | undefined): (name: string) => string[] {
  const text = path === undefined ? "" : pkg.text(path);
  if (/\.[cm]?js$/.test(path ?? "")) {
    return (name) =>
      new RegExp(`\\b${name}['"]?\\s*:\\s*true`).test(text) ? ["true"] : settingsAt(settingsIn(text), name);
  }
  const settings = path === undefined ? valueAt(pkg.json("package.json"), "mocha") : tryJsonc(text) ?? tryYaml(text);
  return (name) => valueAt(settings, name) === true ? ["true"] : stringsOf(valueAt(settings, name));
}

function tryYaml(text: string): unknown {
  try {
    return parseYaml(text);
  } catch {
    return undefined;
  }
}
