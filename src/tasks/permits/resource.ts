// What a tool call acts on, in the one form that rules are matched against.

import { globMatcher, memoize, treeMatcher } from "../../host/mod.ts";

/** One thing that a call acts on. */
export type Resource =
  /** With forward slashes and no "." or ".." part: from the project's root, or absolute or from `~` if it lies outside. */
  | { readonly kind: "path"; readonly path: string }
  | { readonly kind: "variable"; readonly name: string }
  /** Without a path, all of the host; without a port, all of its ports. */
  | { readonly kind: "address"; readonly host: string; readonly port?: string; readonly path?: string }
  | { readonly kind: "command"; readonly words: readonly string[] }
  /** A program with any arguments. */
  | { readonly kind: "program"; readonly name: string }
  /** Whom Assay is told to sign as. Without a name, whoever has the role. */
  | { readonly kind: "signer"; readonly name?: string; readonly roles: readonly string[] }
  /** It could be anything: no scope was given, or it cannot be read. */
  | { readonly kind: "any" };

const ANY: Resource = { kind: "any" };
const PORTS: Readonly<Record<string, string>> = { "http:": "80", "https:": "443" };
const treeOf = memoize((glob: string) => treeMatcher([glob]));
const globOf = memoize((glob: string) => globMatcher([glob]));

/** Whether a normalised path lies outside the project. Agents' tools take `~` for a home folder. */
export function isOutside(path: string): boolean {
  return /^(?:\/|[a-z]:\/|(?:\.\.|~[\w.-]*)(?:\/|$))/i.test(path);
}

/** The part of a glob before its first wildcard: the file or folder that holds all that it matches. */
export function literalStart(glob: string): string {
  const parts = glob.replace(/^\.\/|(?<=.)\/+$/g, "").split("/");
  const wild = parts.findIndex((part) => /[*?[{]/.test(part));
  return parts.slice(0, wild < 0 ? undefined : wild).join("/") || (glob.startsWith("/") ? "/" : ".");
}

/** A URL, a host with or without a port, or a mail address. */
export function addressOf(text: string): Resource {
  const mailbox = /^(?:mailto:)?([\w.+-]+@[\w.-]+)$/i.exec(text)?.[1];
  if (mailbox) return { kind: "address", host: mailbox.toLowerCase() };
  const isUrl = text.includes("://");
  const url = URL.parse(isUrl ? text : `https://${text}`);
  if (!url?.hostname) return ANY;
  const host = url.hostname.toLowerCase().replace(/\.$/, "");
  if (!isUrl && !text.includes("/")) return { kind: "address", host, port: /:(\d+)$/.exec(text)?.[1] };
  const path = url.pathname.replace(/%([2-7][\da-f])/gi, (escape) => decodeURIComponent(escape)).replace(/\/+/g, "/");
  return { kind: "address", host, port: url.port || PORTS[url.protocol], path };
}

/** Whether a pattern takes in all that a resource stands for. This is what it takes to allow it. */
export function covers(pattern: string, resource: Resource): boolean {
  switch (resource.kind) {
    case "any":
      return false;
    case "path":
      return isOutside(pattern) === isOutside(resource.path) && treeOf(pattern)(resource.path);
    case "variable":
      return pattern.startsWith("env:") && globOf(pattern.slice("env:".length))(resource.name);
    case "command":
      return startsWith(resource.words, pattern);
    case "program":
      return startsWith([resource.name], pattern);
    case "signer":
      return pattern.startsWith("as:") &&
        [...resource.roles, resource.name ?? []].flat().some(globOf(pattern.slice(3)));
    case "address": {
      const { host, port, path } = splitAddress(pattern);
      const pathFits = path === undefined || (resource.path !== undefined && treeOf(path)(resource.path.slice(1)));
      return globOf(host)(resource.host) && (port === undefined || port === resource.port) && pathFits;
    }
  }
}

/** Whether a pattern may take in any part of a resource. This is what it takes to deny it. */
export function touches(pattern: string, resource: Resource): boolean {
  switch (resource.kind) {
    case "any":
      return true;
    case "path": {
      // On macOS and Windows, `.ENV` opens `.env`.
      const [glob, path] = [pattern.toLowerCase(), resource.path.toLowerCase()];
      return covers(glob, { ...resource, path }) || (glob.startsWith("**") && treeOf(glob)(path.replace(/^\//, "")));
    }
    case "variable":
      return covers(pattern, resource) || (pattern.startsWith("env:") && globOf(resource.name)(pattern.slice(4)));
    case "command":
      return !pattern.startsWith("as:") && holdsInOrder(resource.words, pattern);
    case "signer":
      return covers(pattern, resource);
    case "program":
      return holdsInOrder([resource.name], pattern.trim().split(/\s/)[0]!);
    case "address": {
      const { host, port, path } = splitAddress(pattern);
      const widened = { ...resource, port: resource.port ?? port };
      if (resource.path !== undefined && path !== undefined) return covers(pattern, widened);
      return (globOf(host)(resource.host) || globOf(resource.host)(host)) && (port ?? widened.port) === widened.port;
    }
  }
}

/** A resource as one would write it. */
export function describe(resource: Resource): string {
  switch (resource.kind) {
    case "any":
      return "anything";
    case "path":
      return resource.path;
    case "variable":
      return `env:${resource.name}`;
    case "command":
      return resource.words.join(" ");
    case "program":
      return resource.name;
    case "signer":
      return `assay as ${resource.name ?? `a ${resource.roles.join(" or ")}`}`;
    case "address":
      return resource.host + (resource.path ?? "").replace(/\/$/, "");
  }
}

/** The host, port and path of a pattern such as `https://*.example.com:8443/api`. */
function splitAddress(pattern: string): { host: string; port?: string; path?: string } {
  const [, host = "", port, path] = /^(?:\w+:\/\/)?([^/]*?)(?::(\d+))?(?:\/(.*))?$/s.exec(pattern) ?? [];
  return { host: host.toLowerCase(), port, path: path === "" || path === "**" ? undefined : path };
}

function startsWith(words: readonly string[], pattern: string): boolean {
  return pattern.trim().split(/\s+/).every((glob, at) => glob === "*" || globOf(glob)(words[at] ?? ""));
}

/** `git push` is also in `sudo /usr/bin/git -C . push`. */
function holdsInOrder(words: readonly string[], pattern: string): boolean {
  const wanted = pattern.trim().split(/\s+/).filter((glob) => glob !== "*");
  let found = 0;
  for (const word of words) {
    const glob = wanted[found];
    if (glob !== undefined && [word, word.replace(/^.*[/\\]|\.exe$/g, "")].some(globOf(glob))) found++;
  }
  return found === wanted.length;
}
