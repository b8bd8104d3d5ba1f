import manifest from "../deno.json" with { type: "json" };
import { basename, join } from "../src/host/libraries/os_path.ts";
import { planChunks } from "./chunks.ts";
import { build, dts, type OutputChunk, type Plugin } from "./deps.ts";
import { throughDoors } from "./doors.ts";
import { denoIn } from "./workspace.ts";

/** Warnings that say nothing against the result. Any other, such as an unresolved import, stops the release. */
const HARMLESS = ["INEFFECTIVE_DYNAMIC_IMPORT", "PLUGIN_TIMINGS"];

/** The names of the entry points: "mod", "facts" and so on. */
const ENTRIES = Object.values(manifest.exports).map((path) => basename(path, ".ts"));
const MAIN = "src/cli/main.ts";
const STARTS_CLI = /^if \(import\.meta\.main\) await import\("\.\/cli\.ts"\);$/m;

/**
 * Writes the code into `out`, and returns the chunks. One top-level `await` anywhere makes the bundler write a chunk
 * for each dynamic import, so cli.ts and the line that starts it are kept out of its sight.
 */
export async function bundleCode(workspace: string, out: string): Promise<OutputChunk[]> {
  let chunkOf: (id: string) => string;
  const planner: Plugin = {
    name: "planner",
    transform: (code, id) => id.endsWith(".ts") ? throughDoors(code.replace(STARTS_CLI, ""), id) : null,
    buildEnd() {
      chunkOf = planChunks({
        idOf: (path) => join(workspace, path),
        importsOf: (id) => this.getModuleInfo(id)?.importedIds ?? [],
      });
    },
  };
  const { output } = await build({
    cwd: workspace,
    input: { ...Object.fromEntries(ENTRIES.map((name) => [`lib/${name}`, `${name}.ts`])), "lib/main": MAIN },
    platform: "neutral",
    resolve: { mainFields: ["module", "main"], conditionNames: ["deno", "node", "import", "default"] },
    external: /^node:/,
    preserveEntrySignatures: "allow-extension",
    // A specifier is kept in a constant just so that Deno cannot follow it.
    optimization: { inlineConst: false },
    plugins: [grammarsBeside(), wasmBeside(), textInline(), planner],
    onLog: failOnWarning,
    output: {
      dir: out,
      chunkFileNames: "lib/[name].js",
      comments: false,
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ debugName: "planned", name: (id, graph) => graph.getModuleInfo(id)?.isEntry ? null : chunkOf(id) }],
      },
    },
  });
  await build({
    cwd: workspace,
    input: "cli.ts",
    external: `./${MAIN}`,
    makeAbsoluteExternalsRelative: false,
    output: { file: join(out, "lib/cli.js"), paths: { [`./${MAIN}`]: "./main.js" } },
  });
  const chunks = output.filter((file) => file.type === "chunk");
  for (const entry of ENTRIES) {
    const { exports } = chunks.find(({ name }) => name === `lib/${entry}`)!;
    await Deno.writeTextFile(join(out, `${entry}.js`), entryFor(entry, exports));
  }
  return chunks;
}

/** As a program, mod.js exits before it gets to the library, so that a command evaluates only what it uses. */
function entryFor(name: string, exported: readonly string[]): string {
  const start = name === "mod" ? 'if (import.meta.main) await import("./lib/cli.js");\n' : "";
  return `// @ts-self-types="./${name}.d.ts"
${start}export const { ${exported.join(", ")} } = await import("./lib/${name}.js");
`;
}

/** Writes the declarations into `out`. They hold only what the library exports, and import no library. */
export async function bundleTypes(workspace: string, out: string): Promise<void> {
  await denoIn(workspace, "run", "--allow-all", "node_modules/typescript/bin/tsc");
  // One at a time, since Deno would not find the declarations of a chunk that they shared.
  for (const entry of ENTRIES) {
    await build({
      cwd: join(workspace, "types"),
      input: `${entry}.d.ts`,
      external: /^node:/,
      plugins: [dts({ dtsOnly: true, generator: "oxc", tsconfig: false })],
      onLog: failOnWarning,
      output: { dir: out, chunkFileNames: "lib/[name].js" },
    });
  }
}

/** Takes tree-sitter from lib/grammars/, and not from npm. */
function grammarsBeside(): Plugin {
  const standIn = Deno.readTextFileSync(join(import.meta.dirname!, "tree_sitter_parts.js"));
  return { name: "grammars-beside", load: (id) => basename(id) === "tree_sitter_parts.ts" ? standIn : null };
}

/** Leaves a .wasm as a file of its own next to the chunks, for Deno to import with no permission. */
function wasmBeside(): Plugin {
  const emitted = new Set<string>();
  return {
    name: "wasm-beside",
    resolveId(specifier, importer = "") {
      if (!specifier.endsWith(".wasm")) return null;
      const name = basename(specifier);
      if (!emitted.has(name)) {
        this.emitFile({
          type: "asset",
          fileName: `lib/${name}`,
          source: Deno.readFileSync(join(importer, "..", specifier)),
        });
      }
      emitted.add(name);
      return { id: `./${name}`, external: "absolute" };
    },
  };
}

/** The bundler would take a script that is imported as text for code. */
function textInline(): Plugin {
  const textImport = /^import (\w+) from "([^"]+)" with \{ type: "text" \};/gm;
  return {
    name: "text-inline",
    transform: (code, id) =>
      code.replace(textImport, (_, name: string, path: string) => {
        return `const ${name} = ${JSON.stringify(Deno.readTextFileSync(join(id, "..", path)))};`;
      }),
  };
}

function failOnWarning(level: string, { message, code }: { message: string; code?: string }): void {
  if (level === "warn" && !HARMLESS.includes(code ?? "")) throw new Error(message);
}
