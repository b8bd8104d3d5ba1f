// What the JVM and its frameworks find at run time, with no import to show it.

import type { Dependency, Group, Tree } from "../../language.ts";
import { anyOf } from "../../names.ts";
import { memoize, once } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import type { ClassPath } from "./class_path.ts";
import { isTestSource } from "./modules.ts";
import type { Viewpoint } from "./names.ts";
import type { JvmScan } from "./scan.ts";

const STARTS_APPLICATION = /^(SpringBootApplication|EnableAutoConfiguration|\w+Scan|QuarkusMain|HiltAndroidApp)$/;
const STARTS_FOR_TEST = anyOf(
  /^(SpringBoot|WebMvc|WebFlux|Data\w+|Jdbc|Jooq|Json|RestClient|GraphQl|ApplicationModule)Test$/,
  /^(Quarkus\w*|Micronaut|HiltAndroid|Helidon)Test$/,
  /^(ContextConfiguration|SpringJUnit\w*Config|EnableAutoWeld|AnalyzeClasses|CucumberOptions)$/,
  /^Select(Packages|ClasspathResource)$/,
);
const SCANNER = anyOf(
  /\.(\w+ApplicationContext|SpringApplication|Weld|SeContainerInitializer|Arquillian|Cucumber|Micronaut)$/,
  /\.(Reflections|ClassGraph|ClassPath|ClassFileImporter|ClassPathScanning\w+)$/,
);
const FACTORY = /^(Bean|Provides|Binds|Produces|Factory)$/;
const INJECTED = anyOf(
  FACTORY,
  /^(Inject|Autowired|Resource|EJB|Named|Singleton|\w+Scoped)$/,
  /^(Component|Service|Repository|(Rest)?Controller|Configuration)$/,
);
const PROVIDER = /^(AutoService|ServiceProvider|MetaInfServices)$/;

/** The use of code and resources that has to be assumed. */
export class RunTime {
  constructor(readonly tree: Tree<JvmScan>, readonly classPath: ClassPath) {}

  *dependencies(scan: JvmScan, from: Viewpoint): Generator<Dependency> {
    yield { on: this.classPath.of(from.module, "resources"), kind: "data" };
    if (from.seesTests) yield { on: this.classPath.of(from.module, "test resources"), kind: "data" };
    for (const on of this.#assumed(scan, from)) yield { on, kind: "assumed" };
  }

  *#assumed(scan: JvmScan, { module, seesTests }: Viewpoint): Generator<Group> {
    const { classPath } = this;
    const startsForTest = isAnnotated(scan, STARTS_FOR_TEST);
    const scansClasses = isAnnotated(scan, STARTS_APPLICATION) || scan.imports.some(({ name }) => SCANNER.test(name));
    if (startsForTest || scansClasses || scan.loadsByName) {
      yield classPath.of(module, "code");
      if (seesTests) yield classPath.of(module, "test support");
    }
    // A base class or annotation that others' tests share starts their modules, not its own.
    if (startsForTest && !scan.holdsTests) yield classPath.everywhere("code");
    if (isAnnotated(scan, /^SelectPackages$/)) yield classPath.own(module, "tests");
    if (seesTests) yield classPath.of(module, "classes that resources name");
    if (scan.loadsServices) yield this.#providers(seesTests);
    if (!isAnnotated(scan, INJECTED)) return;
    // A container may hand over any implementation of a type that the file names.
    const injectable = scan.words.filter((word) => this.#suppliers().has(word) && !scan.declares.includes(word));
    yield* injectable.map(this.#implementationsOf);
  }

  /** Providers are in modules that depend on the loader's, so they are sought everywhere. */
  #providers(withTests: boolean): Group {
    return groupOf(`the service providers${withTests ? ", tests included" : ""}`, () => {
      const paths = this.tree.paths().filter((path) => withTests || !isTestSource(path));
      const lists = paths.filter((path) => /META-INF\/services\/|module-info\.java$/.test(path));
      const annotated = paths.filter((path) => isAnnotated(this.tree.scans.get(path), PROVIDER));
      return [...lists, ...lists.flatMap((list) => this.classPath.classesIn(list)), ...annotated];
    });
  }

  readonly #implementationsOf: (type: string) => Group = memoize((type: string) =>
    groupOf(`what may be injected as ${type}`, () => {
      const files = this.#suppliers().get(type) ?? [];
      const subtypes = files.flatMap((file) => this.tree.scans.get(file)?.declares ?? []);
      return [...files, ...subtypes.map(this.#implementationsOf)];
    })
  );

  /** For each of the project's own types, the shipped files that extend it or are factories that name it. */
  readonly #suppliers = once(() => {
    const shipped = [...this.tree.scans].filter(([path]) => !isTestSource(path));
    const ownTypes = new Set(shipped.flatMap(([, scan]) => scan.declares));
    const suppliers = new Map<string, string[]>();
    for (const [path, scan] of shipped) {
      const types = isAnnotated(scan, FACTORY) ? scan.words : scan.supertypes;
      for (const type of types) if (ownTypes.has(type)) suppliers.getOrInsert(type, []).push(path);
    }
    return suppliers;
  });
}

function isAnnotated(scan: JvmScan | undefined, pattern: RegExp): boolean {
  return scan?.annotations.some((name) => pattern.test(name)) === true;
}
