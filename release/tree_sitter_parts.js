// Stands in the package for src/host/libraries/tree_sitter_parts.ts. It reads what release/grammars.ts wrote.

const part = (name) => import(new URL(`./grammars/${name}.js`, import.meta.url).href);

export const importBindings = () => part("bindings");

export async function readWasm(name) {
  const packed = new Blob([Uint8Array.fromBase64((await part(name)).default)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).bytes();
}
