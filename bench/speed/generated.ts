// Repositories of any size. The same size gives the same files.

type Files = Generator<readonly [path: string, text: string]>;

const FILES_PER_FOLDER = 10;
const FILES_PER_PACKAGE = 500;
const FILES_PER_ALIAS = 10;

/** Park and Miller's generator: numbers between 0 and 1. */
export function seeded(seed: number): () => number {
  return () => (seed = seed * 48271 % 2147483647) / 2147483647;
}

/** The file of `monorepo` that most others import. */
export const MONOREPO_HUB = "packages/p0/src/d0/f0.ts";

/**
 * A TypeScript workspace with files of about 2 KB, a fifth of them tests. Each imports five others: neighbours, files
 * of its package and other packages by name, the early ones far more often than the late.
 */
export function* monorepo(files: number): Files {
  const random = seeded(files);
  const early = (below: number): number => Math.floor(below * random() ** 3);
  const place = (n: number): string => `d${Math.floor(n / FILES_PER_FOLDER)}/f${n}`;
  yield ["package.json", JSON.stringify({ workspaces: ["packages/*"], scripts: { test: "node --test" } })];
  for (let p = 0; p * FILES_PER_PACKAGE < files; p++) {
    const exports = { "./*": "./src/*.ts" };
    yield [`packages/p${p}/package.json`, JSON.stringify({ name: `@shop/p${p}`, type: "module", exports })];
    for (let n = 0; n < FILES_PER_PACKAGE; n++) {
      const isTest = (k: number): boolean => k % 5 === 4;
      const code = (k: number): number => isTest(k) ? k - 1 : k;
      const specifiers = [
        ...n % FILES_PER_FOLDER > 0 ? [`./f${code(n - 1)}.ts`] : [],
        ...n > 0 ? [1, 2, 3].map(() => `../${place(code(early(n)))}.ts`) : [],
        p > 0 ? `@shop/p${early(p)}/${place(code(early(FILES_PER_PACKAGE)))}` : "node:path",
      ];
      const imports = specifiers.map((specifier, k) => `import * as m${k} from "${specifier}";\n`).join("");
      const body = Array.from({ length: 10 }, (_, k) => functionText(`step${p}_${n}_${k}`)).join("");
      yield [`packages/p${p}/src/${place(n)}${isTest(n) ? ".test" : ""}.ts`, imports + body];
    }
  }
}

function functionText(name: string): string {
  return `
/** Adds up what is not empty. */
export function ${name}(items: readonly string[]): number {
  return items.filter((item) => item !== "").reduce((sum, item) => sum + item.length / 2, 0);
}
`;
}

/** The file of `aliased` that most others import. */
export const ALIASED_HUB = "libs/p0/src/index.ts";

/** As Nx lays a workspace out: each package's tsconfig extends one at the root, which has an alias for every package. */
export function* aliased(files: number): Files {
  const random = seeded(files);
  const packages = Array.from({ length: files / FILES_PER_ALIAS }, (_, p) => `p${p}`);
  const paths = Object.fromEntries(packages.map((name) => [`@shop/${name}`, [`libs/${name}/src/index.ts`]]));
  yield ["package.json", JSON.stringify({ scripts: { test: "node --test" } })];
  yield ["tsconfig.base.json", JSON.stringify({ compilerOptions: { baseUrl: ".", paths } })];
  for (const [p, name] of packages.entries()) {
    yield [`libs/${name}/tsconfig.json`, JSON.stringify({ extends: "../../tsconfig.base.json" })];
    yield [`libs/${name}/src/index.ts`, 'export * from "./f2";\n'];
    for (let n = 2; n < FILES_PER_ALIAS; n++) {
      const other = p > 0 ? `@shop/p${Math.floor(p * random() ** 3)}` : "node:path";
      yield [`libs/${name}/src/f${n}.ts`, `import "${other}";\n${functionText(`step${n}`)}`];
    }
  }
}

/** Each file imports the one before it. In a cycle, the first imports the last. */
export function* chain(files: number, cycle = false): Files {
  const path = (n: number): string => `d${Math.floor(n / 100)}/f${n}.js`;
  for (let n = 0; n < files; n++) {
    yield [path(n), n > 0 || cycle ? `import "../${path((n + files - 1) % files)}";\n` : "export {};\n"];
  }
}

/** One Go package, whose files all see each other. */
export function* goPackage(files: number): Files {
  yield ["go.mod", "module example.test/wide\n\ngo 1.22\n"];
  for (let n = 0; n < files; n++) yield [`wide/f${n}.go`, `package wide\n\nfunc F${n}() int { return ${n} }\n`];
}
