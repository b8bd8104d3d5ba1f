/** Tells whether a node is of one of some kinds. */
export type Kinds = (node: { readonly kind: string } | undefined) => boolean;

/** The test for some kinds, whose names are separated by blanks. */
export function kinds(names: string): Kinds {
  const set = new Set(names.match(/\S+/g));
  return (node) => node !== undefined && set.has(node.kind);
}
