// What Rails loads by convention, with no `require` and no constant to show it.

import { childOf, foldersAbove, relativePath } from "../../../host/mod.ts";
import type { Dependency, Group, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import type { Constants } from "./constants.ts";
import { constantsIn, type RubyScan } from "./scan.ts";

const MARKS_OF_A_ROOT = ["config/application.rb", "config/routes.rb", "app/models", "app/controllers"];
const NEEDS_BOOT = /^(app|config)\/|^config\.ru$|\.rake$/;
/** The folders that a call draws on. */
const FOLDERS_BY_CALL: readonly [call: RegExp, folders: readonly string[]][] = [
  [/^render/, ["app/views", "app/helpers", "app/serializers"]],
  [/^validate/, ["app/validators"]],
  [/^(authorize|policy)/, ["app/policies"]],
  [/^decorate/, ["app/decorators"]],
];
const REQUEST = /^(get|post|put|patch|delete|visit)$/;
const RUNS_THE_APP =
  /^(spec|test)\/(requests?|system|features?|integration|controllers|routing|views|helpers|mailboxes)\//;
const TEST_DATA = /^(factories|fabricators|fixtures)(\/|\.rb$)/;
const TEMPLATE = /\.(erb|haml|slim|jbuilder|builder|rabl|ruby)$/;

/** The conventions of the Rails applications and engines in one tree. */
export class Rails {
  constructor(readonly tree: Tree<RubyScan>, readonly constants: Constants) {}

  *dependencies(path: string, scan: RubyScan, seesTests: boolean): Generator<Dependency> {
    const root = foldersAbove(path).find(this.#isRoot);
    if (root === undefined) return;
    const inside = relativePath(root, path);
    if (seesTests || NEEDS_BOOT.test(inside)) yield { on: this.#configuration(root), kind: "setup" };
    if (seesTests) yield { on: this.#testData(root), kind: "setup" };
    for (const folder of foldersUsed(inside, scan, seesTests)) {
      yield { on: this.#folder(root, folder), kind: "assumed" };
    }
    const mailer = /^app\/mailers\/(.*)\.rb$/.exec(inside)?.[1];
    if (mailer) yield { on: this.#mailTemplates(root, mailer), kind: "assumed" };
  }

  readonly #isRoot = memoize((folder: string) =>
    MARKS_OF_A_ROOT.map((mark) => childOf(folder, mark)).some((at) => this.tree.isFile(at) || this.tree.isFolder(at))
  );

  #under(root: string, folder: string): readonly string[] {
    return this.tree.filesUnder(childOf(root, folder));
  }

  #configuration(root: string): Group {
    return groupOf(`the configuration of Rails in ${root}`, () => [
      ...this.#under(root, "config").filter((file) => !/config\/(deploy\b|puma\.rb)/.test(file)),
      ...this.#under(root, "db").filter((file) => /(schema\.rb|structure\.sql)$/.test(file)),
    ]);
  }

  /** Factories and fixtures, which load before any test, and the models that fixtures fill. */
  #testData(root: string): Group {
    const dataIn = (folder: string): string[] =>
      this.#under(root, folder).filter((file) => TEST_DATA.test(relativePath(childOf(root, folder), file)));
    return groupOf(`the factories and fixtures in ${root}`, () => {
      const files = ["spec", "test"].flatMap(dataIn);
      const tables = files.flatMap((file) => /\/(\w+)\.yml$/.exec(file)?.[1] ?? []);
      return [...files, ...tables.flatMap((table) => this.constants.implied(table, false))];
    });
  }

  /** A mailer sees only its own templates and the layouts for mail, unless they render others. */
  #mailTemplates(root: string, mailer: string): Group {
    return groupOf(`the templates of ${mailer} in ${root}`, () => {
      const layouts = this.#under(root, "app/views/layouts").filter((file) => /mail[^/]*$/.test(file));
      const files = [...this.#under(root, `app/views/${mailer}`), ...layouts];
      const renders = files.some((file) => /\brender\b/.test(this.tree.text(file) ?? ""));
      const views = renders ? [this.#folder(root, "app/views")] : this.#withConstants(files);
      return [...views, this.#folder(root, "app/helpers")];
    });
  }

  #folder(root: string, folder: string): Group {
    return groupOf(`Rails folder ${childOf(root, folder)}`, () => this.#withConstants(this.#under(root, folder)));
  }

  /** Templates are data to the graph, so what they name is added beside them. */
  #withConstants(files: readonly string[]): (string | Group)[] {
    const templates = files.filter((file) => TEMPLATE.test(file));
    const names = new Set(templates.flatMap((file) => constantsIn(this.tree.text(file) ?? "")));
    return [...files, ...[...names].flatMap((name) => this.constants.named(name, false))];
  }
}

function* foldersUsed(path: string, { calls, implied }: RubyScan, seesTests: boolean): Generator<string> {
  for (const [call, folders] of FOLDERS_BY_CALL) if (calls.some((name) => call.test(name))) yield* folders;
  if (path.startsWith("app/controllers/")) yield* ["app/views", "app/helpers"];
  if (implied.some(({ name }) => name === "*")) yield "app/models";
  // A request is routed by its path, to any controller.
  if (seesTests && (RUNS_THE_APP.test(path) || calls.some((name) => REQUEST.test(name)))) yield "app";
}
