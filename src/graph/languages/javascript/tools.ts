// What the configuration of runners and bundlers says about other files.

import { childOf, folderOf, nameOf, relativePath, resolvePath } from "../../../host/mod.ts";
import { memoize } from "../../traces.ts";
import { type Alias, aliasesIn } from "./aliases.ts";
import { isRunnerConfiguration, isToolConfiguration } from "./conventions.ts";
import { stringsIn } from "./mapping.ts";
import { fieldsOf, inherited, type Project, rooted } from "./project.ts";
import { ANY, HERE, isRelative } from "./reference.ts";
import { readSettings, type Setting } from "./settings.ts";

const RUNNER_SECTIONS = ["jest", "mocha", "ava", "tap", "vitest"];
const TOOL_SECTIONS = ["babel", "eslintConfig", "prettier", "postcss"];
const SETUP_KEY = /setup|teardown|preload|^(?:require|import|file|loader|supportFile)$/i;
const PLUGIN_KEY = /^(?:plugins?|presets?|loaders?|use|extends|parser|prettier|babelTransformerPath)$/;
/** Under these keys, a runner lists what it runs, skips or measures. Any other file that it names, it loads. */
const LISTING_KEY = new RegExp(
  "includ|exclud|ignore|match|entr(?:y|ies)|input|importSource|root|dir(?:ector(?:y|ies))?s?$|paths?$|" +
    "^(?:spec|files|projects|workspace|watch.*|extensions?|output|name|displayName|inline|external)$",
  "i",
);
const LISTING_SECTION = /coverage|alias|mapper|^build$|^env$|^define$/i;
const flag = (names: string): RegExp => new RegExp(String.raw`(?:^|[\s"'=])(?:${names})[= ]+["']?([^\s"']+)`, "g");
const PRELOAD_FLAG = flag(
  String.raw`-r|--(?:require|import|file|preload|env-file|[\w-]*(?:loader|reporter|[sS]etup\w*))`,
);
const CONFIG_FLAG = flag("-c|--config|--opts");
const RUNS_TESTS = /\b(?:mocha|jest|vitest|ava|tap|tape|playwright|(?:deno|bun) test)\b|--test\b/;

/** A name in a configuration, and the folder from which it is looked up. */
export interface Named {
  readonly name: string;
  readonly folder: string;
}

interface Configuration {
  readonly path: string;
  readonly isRunner: boolean;
  readonly settings: readonly Setting[];
  /** Where its relative paths may start. */
  readonly roots: readonly string[];
}

/** The configuration of a project's runners and bundlers. */
export class Tools {
  readonly #project: Project;
  readonly #filesAt: (path: string) => readonly string[];

  /** `filesAt` gives the files that an imported path stands for. */
  constructor(project: Project, filesAt: (path: string) => readonly string[]) {
    this.#project = project;
    this.#filesAt = filesAt;
  }

  /** The aliases that hold in a folder. */
  readonly aliases: (folder: string) => readonly Alias[] = inherited((folder) =>
    this.#configurations(folder).flatMap(({ path, settings, roots }) =>
      aliasesIn(settings, (value) => {
        if (value.startsWith(HERE)) return [rooted(folderOf(path), value.slice(1)) ?? []].flat();
        const name = unanchored(value);
        const inProject = roots.flatMap((root) => rooted(root, name) ?? []);
        return /^[./]/.test(name) ? inProject : [...inProject, name];
      })
    )
  );

  /** The files above a folder that speak of aliases. Some of those may be computed, and so not among `aliases`. */
  readonly aliasing: (folder: string) => readonly string[] = inherited((folder) =>
    this.#configurations(folder).map(({ path }) => path)
      .filter((path) => /alias|moduleNameMapper/i.test(this.#project.text(path)))
  );

  /** The folders, besides `node_modules`, in which bare names are looked up. */
  readonly moduleRoots: (folder: string) => readonly string[] = inherited((folder) =>
    this.#named(folder, ({ keys }) => /^(?:modulePaths|moduleDirectories|modules)$/.test(keys.at(-1) ?? ""))
      .flatMap(({ name, folder }) => resolvePath(folder, name) ?? [])
  );

  /** The packages or folders that bundlers take JSX's runtime from. */
  readonly jsxSources: (folder: string) => readonly Named[] = inherited((folder) =>
    this.#named(folder, ({ keys }) => /^(?:jsxI|i)mportSource$/.test(keys.at(-1) ?? ""))
  );

  /** The plugins, presets and loaders that the tools in a folder load by name. */
  plugins(folder: string): Named[] {
    return this.#named(folder, ({ keys }, isRunner) => !isRunner && PLUGIN_KEY.test(keys.at(-1) ?? ""));
  }

  /** What the runners that are configured in a folder load before each test. */
  preloads(folder: string): Named[] {
    const flagged = [...this.#flagged(folder, PRELOAD_FLAG), ...this.#flagged(folder, CONFIG_FLAG)];
    const names = [...flagged, ...this.#byConvention(folder)];
    return [...names.map((name) => ({ name, folder })), ...this.#named(folder, isLoaded)];
  }

  /** What runners load from places of their own choosing. */
  #byConvention(folder: string): string[] {
    if (this.#project.manifestsIn(folder).length === 0) return [];
    const script = String(fieldsOf(this.#project.packageJson(folder).scripts).test);
    const mocksAll = ({ path }: { path: string }): boolean => /\bautomock\W{1,4}true/.test(this.#project.text(path));
    const configurations = [{ path: childOf(folder, "package.json") }, ...this.#configurations(folder)];
    const mocks = configurations.some(mocksAll) ? this.#project.tree.filesUnder(folder) : [];
    return [
      .../react-scripts|craco|react-app-rewired/.test(script) ? ["./src/setupTests"] : [],
      .../\bjasmine\b/.test(script) ? ["spec/helpers/**/*"] : [],
      ...mocks.filter((path) => path.includes("__mocks__/")).map((path) => `./${relativePath(folder, path)}`),
    ];
  }

  #named(folder: string, isWanted: (setting: Setting, isRunner: boolean) => boolean): Named[] {
    return this.#configurations(folder).flatMap(({ settings, roots, isRunner }) =>
      settings.filter((setting) => isWanted(setting, isRunner))
        .flatMap(({ value }) => roots.map((root) => ({ name: unanchored(value), folder: root })))
    );
  }

  /** The values of a flag in the commands that run a folder's tests. */
  #flagged(folder: string, flag: RegExp): string[] {
    const manifests = this.#project.manifestsIn(folder).map(this.#project.json);
    if (manifests.length === 0) return [];
    const scripts = manifests.flatMap(({ scripts }) => Object.entries(fieldsOf(scripts)));
    const commands = [
      ...scripts.filter(([name, script]) => name === "test" || RUNS_TESTS.test(String(script))).map(([, it]) => it),
      ...stringsIn(manifests.map(({ tasks }) => tasks)).filter((task) => task.includes("deno test")),
      this.#project.text(childOf(folder, "test/mocha.opts")),
    ];
    // Deno's own configuration is read as a manifest.
    const isRead = (command: string): boolean => flag !== CONFIG_FLAG || !command.includes("deno ");
    return stringsIn(commands).filter(isRead).flatMap((command) =>
      [...command.matchAll(flag)].map((found) => found[1]!)
    );
  }

  readonly #configurations = memoize((folder: string): Configuration[] => {
    const { tree } = this.#project;
    const flagged = this.#flagged(folder, CONFIG_FLAG).flatMap((it) => resolvePath(folder, it) ?? []).filter(
      tree.isFile,
    );
    const usual = this.#project.configurationIn(folder).filter((path) => isToolConfiguration(nameOf(path)));
    const files = [...new Set([...usual, ...flagged])].flatMap((start) => {
      const isRunner = flagged.includes(start) || isRunnerConfiguration(nameOf(start));
      return this.#withShared(start).map((path) => ({ path, isRunner, settings: this.#settings(path) }));
    });
    return [...files, ...this.#sections(folder)].map((found) => {
      const named = found.settings.filter(({ keys }) => /^root(?:Dir)?$/.test(keys.at(-1) ?? ""));
      const own = folderOf(found.path);
      const roots = [folder, own, ...named.flatMap(({ value }) => resolvePath(own, unanchored(value)) ?? [])];
      return { ...found, roots: [...new Set(roots)] };
    });
  });

  /** The settings that are part of a larger file. */
  #sections(folder: string): Omit<Configuration, "roots">[] {
    const [path, bunfig] = [childOf(folder, "package.json"), childOf(folder, "bunfig.toml")];
    const manifest = this.#project.json(path);
    const sections = [...RUNNER_SECTIONS, ...TOOL_SECTIONS].filter((key) => manifest[key]).map((key) => {
      const settings = readSettings(JSON.stringify({ [key]: manifest[key] }), path);
      return { path, isRunner: RUNNER_SECTIONS.includes(key), settings };
    });
    const preloads = this.#project.text(bunfig).match(/^preload\s*=\s*(?:\[[^\]=]*\]|.*)/gm) ?? [];
    const forBun = preloads.map((line) => ({
      path: bunfig,
      isRunner: true,
      settings: readSettings(`{${line}}`, bunfig),
    }));
    return [...sections, ...forBun];
  }

  /** A configuration, and the files that it imports or names as its base, which often hold its settings. */
  #withShared(start: string): string[] {
    const paths = new Set([start]);
    for (const path of paths) {
      const imported = this.#project.tree.scans.get(path)?.references.filter(({ kind }) => kind === "module") ?? [];
      const bases = this.#settings(path).filter(({ keys }) => /^(?:preset|extends)$/.test(keys.at(-1) ?? ""));
      const names = [...imported.map(({ name }) => name), ...bases.map(({ value }) => value)].map(unanchored);
      const files = names.filter(isRelative).flatMap((name) => resolvePath(folderOf(path), name) ?? []).flatMap(
        this.#filesAt,
      );
      for (const file of files) paths.add(file);
    }
    return [...paths];
  }

  readonly #settings = memoize((path: string) => readSettings(this.#project.text(path), path));
}

function isLoaded({ keys }: Setting, isRunner: boolean): boolean {
  const key = keys.at(-1);
  if (key === undefined || (!isRunner && !keys.includes("test"))) return false;
  return SETUP_KEY.test(key) || !(LISTING_KEY.test(key) || keys.some((section) => LISTING_SECTION.test(section)));
}

/** A configured path, made relative. An unknown start is most often the configuration's own folder. */
function unanchored(value: string): string {
  const anchor = [HERE, "<rootDir>", `${ANY}/`].find((start) => value.startsWith(start));
  return anchor === undefined ? value : `./${value.slice(anchor.length)}`;
}
