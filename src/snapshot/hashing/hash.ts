declare const kind: unique symbol;

/** A BLAKE3 hash in lower-case hex. Each kind has its own type, so that one cannot stand in for another. */
export type Hash<Kind extends string = string> = string & { readonly [kind]: Kind };

/** The hash of a file's content. */
export type FileHash = Hash<"file">;

/** The hash of a file or module together with all that it reaches. */
export type ConeHash = Hash<"cone">;
