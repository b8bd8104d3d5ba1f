// Data names other files too: a schema refers to a schema, a script runs a program, a manifest applies a patch.

import { extensionOf, folderOf, foldersAbove, memoize, nameOf, resolvePath } from "../host/mod.ts";
import type { Guesses } from "./guesses.ts";
import type { Group } from "./language.ts";
import type { Layout } from "./layout.ts";
import { words } from "./names.ts";

const MAY_REFER = words(`
  .json .jsonc .json5 .yaml .yml .toml .ini .cfg .conf .properties .xml .xsd .xsl .xslt .wsdl .proto .thrift .graphql
  .gql .sql .html .j2 .jinja .jinja2 .hbs .ejs .njk .pug .liquid .tmpl .tpl .glsl .wgsl .vert .frag .jsonnet .libsonnet
  .bzl .cmake .mk
`);
const LOCKFILE = /lock\b|\.sum$|shrinkwrap/;
/** Finds an extension, and then looks back for the rest of the name. */
const FILE_NAME = /\.[a-z]\w*(?![\w./-])(?<=([\w@./-]{1,200}))/gi;
/** These mostly name files for others to import or run, which is no use of them. */
const LISTS_WHAT_IT_OFFERS = /(^|\/)(package|deno|jsr)\.jsonc?$/;
const BAZEL_FILE = /(^|\/)(BUILD|WORKSPACE)$|\.(bazel|bzl)$/;
const LABEL = /"\/\/([\w./-]*)(?::([\w./-]+))?"/g;
const WAY_OUT = /\.\.\/[\w./-]{0,200}\w/g;

/** Reads the words of data for the names of files. */
export class NamedInData {
  constructor(
    readonly layout: Layout,
    readonly guesses: Guesses,
    readonly textOf: (path: string) => string | undefined,
  ) {}

  /** What else code uses by reading or running a file. Undefined if that file is code, or can name nothing. */
  readonly through: (path: string) => Group | undefined = memoize((path: string) => {
    const { layout } = this;
    if (layout.code.has(path) || layout.configuration.has(path)) return undefined;
    const followed = (files: string[]): (string | Group)[] => files.flatMap((at) => [at, this.through(at) ?? at]);
    if (this.#isProgram(path)) {
      const program = this.guesses.program(layout.packageAt(folderOf(path)));
      return { name: `what ${path} may run`, members: () => [...followed(this.#filesIn(path)), program] };
    }
    if (!MAY_REFER.has(extensionOf(path))) return undefined;
    const isRead = (file: string): boolean => this.#isData(file) || layout.documents.has(file);
    return { name: `what ${path} refers to`, members: () => followed(this.#filesIn(path).filter(isRead)) };
  });

  /** The data that a manifest or a tool's settings name: files, and folders without code that lie outside its own. */
  byConfiguration(path: string): (string | Group)[] {
    const { layout } = this;
    if (layout.code.get(path)?.language && !layout.manifests.has(path) || LOCKFILE.test(nameOf(path))) return [];
    if (LISTS_WHAT_IT_OFFERS.test(path)) return this.#filesIn(path).filter((file) => /\.(patch|diff|tgz)$/.test(file));
    const isBazel = BAZEL_FILE.test(path);
    const isRead = (file: string): boolean =>
      isBazel ? !layout.code.has(file) : this.#isData(file) && !layout.isInTestFolder(folderOf(file));
    return [...this.#filesIn(path), ...this.#inFoldersOutside(path)].filter(isRead)
      .flatMap((file) => [file, (!this.#isProgram(file) && this.through(file)) || file]);
  }

  /** What a package's generators may read: all that the manifests and settings at its root name, code too. */
  readonly sourcesOfOutput: (root: string) => Group = memoize((root: string) => ({
    name: `what the settings in ${root === "." ? "the project's root" : root} name`,
    members: () => {
      const { layout } = this;
      const isSettings = (path: string): boolean =>
        !LOCKFILE.test(nameOf(path)) && (layout.configuration.has(path) || MAY_REFER.has(extensionOf(path)));
      return layout.liveFilesIn(root).filter(isSettings)
        .flatMap((path) => [...this.#filesIn(path), ...this.#inFoldersOutside(path)])
        .filter((file) => !layout.idle.has(file) && !layout.tests.has(file))
        .flatMap((file) => [file, this.through(file) ?? file]);
    },
  }));

  /** The files of the folders without code that a file names by a way out of its own, such as `../proto`. */
  #inFoldersOutside(path: string): string[] {
    const { layout } = this;
    const folders = (this.textOf(path)?.match(WAY_OUT) ?? []).flatMap((way) => resolvePath(folderOf(path), way) ?? []);
    return [...new Set(folders)].filter((at) => !layout.holdsCode(at)).flatMap((at) => layout.index.filesUnder(at));
  }

  /** `//store:schema.sql` is a file, or else a target that the folder's build file describes. */
  #labelled(text: string): string[] {
    return [...text.matchAll(LABEL)].flatMap(([, folder, name = "BUILD"]) =>
      [name, "BUILD.bazel", "BUILD"].map((file) => resolvePath(".", `${folder}/${file}`) ?? ".")
        .find((file) => this.layout.index.isFile(file)) ?? []
    );
  }

  #isProgram(path: string): boolean {
    return this.layout.isRun(path) || (extensionOf(path) === "" && this.textOf(path)?.startsWith("#!") === true);
  }

  #isData(path: string): boolean {
    return !this.layout.code.has(path) && !this.layout.idle.has(path) && !this.layout.configuration.has(path);
  }

  /** A name may start from any folder above, and with a variable: `$ROOT/tools/seed.py`. */
  #filesIn(path: string): string[] {
    const { index } = this.layout;
    const text = this.textOf(path) ?? "";
    const names = new Set(text.matchAll(FILE_NAME).map((found) => found[1]!));
    const files = [...names].filter((name) => index.filesNamed(nameOf(name)).length > 0).flatMap((name) => {
      const places = foldersAbove(path).flatMap((folder) =>
        [name, name.replace(/^[A-Z_]+\//, "")].flatMap((rest) => resolvePath(folder, rest) ?? [])
      );
      return places.find((place) => index.isFile(place)) ?? [];
    });
    return BAZEL_FILE.test(path) ? files.concat(this.#labelled(text)) : files;
  }
}
