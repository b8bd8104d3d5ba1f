import type { Lines } from "../../graph/syntax/mod.ts";
import type { Permalinks } from "./summary.ts";

/** A remote as a URL or in scp's form. Whatever stands before an "@" may be a token, and is dropped. */
const REMOTE = /^(?:(https?|ssh|git):\/\/)?(?:[^/]*@)?([\w.-]+)(?::(\d+)(?=\/))?[:/]([\w.~-]+(?:\/[\w.~-]+)+)$/;

/** Where a remote's forge shows the files under `prefix` at a commit. Undefined unless the host's name tells the forge. */
export function forgeRoot(remote: string, commit: string, prefix: string): Omit<Permalinks, "except"> | undefined {
  const [, scheme, host = "", port, project] = REMOTE.exec(remote.trim().replace(/(\.git)?\/?$/, "")) ?? [];
  const forge = (["github", "gitlab"] as const).find((name) => host.split(".").slice(0, -1).includes(name));
  if (!forge) return undefined;
  // Both forges take SSH on a second host, which serves no pages.
  const site = scheme?.startsWith("http")
    ? `${scheme}://${host}${port ? `:${port}` : ""}`
    : `https://${host.replace(/^(alt)?ssh\./, "")}`;
  return { forge, root: `${site}/${project}/${forge === "gitlab" ? "-/" : ""}blob/${commit}/${encoded(prefix)}` };
}

/** The address of a file, or of some of its lines, if the forge has it as it was judged. */
export function permalink(links: Permalinks | undefined, path: string, lines?: Lines): string | undefined {
  if (!links || links.except.includes(path)) return undefined;
  if (!lines) return links.root + encoded(path);
  const end = lines.to > lines.from ? `-${links.forge === "github" ? "L" : ""}${lines.to}` : "";
  // A rendered page has no lines to point at.
  const plain = /\.(md|markdown|rst|adoc)$/i.test(path) ? "?plain=1" : "";
  return `${links.root}${encoded(path)}${plain}#L${lines.from}${end}`;
}

/** Leaves nothing that means something in Markdown or HTML. */
function encoded(path: string): string {
  return encodeURIComponent(path.toWellFormed()).replaceAll("%2F", "/")
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
