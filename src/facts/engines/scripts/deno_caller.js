// Loads one function and calls it on each input. It never sees what the results ought to be.

const send = self.postMessage.bind(self);
const { stringify } = JSON;

class Fault extends Error {}

/** A value as JSON, tagged where JSON has no way to say it. Integers compare by value, so 1n is 1 and -0 is 0. */
function encode(value) {
  if (value === undefined) return { $undefined: true };
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : { $int: String(value) };
  if (typeof value === "number") return Number.isFinite(value) ? value : { $float: String(value) };
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) return Array.from(value, encode);
  if (value instanceof Set) return { $set: sorted(value) };
  if (value instanceof Map) return { $map: sorted(value) };
  if (value instanceof Date) return { $date: encode(value.getTime()) };
  if (typeof value === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, encode(part)]));
  }
  // An instance may hold what cannot be seen, and two that look alike would pass for equal.
  throw new Fault(`gave a ${value.constructor?.name ?? typeof value}, which cannot be compared`);
}

function sorted(items) {
  return Array.from(items, encode).sort((a, b) => stringify(a) < stringify(b) ? -1 : 1);
}

function decode(input) {
  return JSON.parse(stringify(input), (_, part) => part?.$int ? BigInt(part.$int) : part?.$float ? +part.$float : part);
}

/** The address of the last of some modules, each of which may import those before it. */
function urlOf(modules) {
  const urls = [];
  for (const { source, language } of modules) {
    const text = source.replace(/"module:(\d+)"/g, (_, index) => `"${urls[index]}"`);
    urls.push(URL.createObjectURL(new Blob([text], { type: `text/${language}` })));
  }
  return urls.at(-1);
}

/** Takes a module, a script, CommonJS or a bare function. */
async function load({ source, modules, language, name }) {
  globalThis.module = { exports: globalThis.exports = {} };
  const isBare = /^\s*(async\s*)?(function\s*\(|\(|[\w$]+\s*=>)/.test(source) && !/\bexports?\b/.test(source);
  const declaration = /^(?:export )?(?:(?:async )?function ([\w$]+)|(?:const|let|var) ([\w$]+))/gm;
  const names = name ? [name] : [...source.matchAll(declaration)].map(([, one, other]) => one ?? other);
  const entries = names.filter((name) => name !== "default" && /^[A-Za-z_$][\w$]*$/.test(name))
    .map((name) => `${name}: typeof ${name} === "function" ? ${name} : null`);
  const text = `${isBare ? "export default " : ""}${source}\n;export const __declared = {${entries}};`;
  // Deno holds a computed import, and all that it imports, to the permissions of this process.
  const { __declared: declared, ...exported } = await import(urlOf([...modules, { source: text, language }]));
  const common = globalThis.module.exports;
  const scopes = [{ ...exported, ...typeof common === "function" ? { default: common } : common }, declared]
    .map((scope) => Object.entries(scope).filter(([, value]) => typeof value === "function"));
  const found = name && !isBare
    ? scopes.flat().filter(([key]) => key === name)
    : scopes.find((all) => all.length) ?? [];
  if (new Set(found.map(([, value]) => value)).size === 1) return found[0][1];
  if (found.length === 0) throw new Fault(`has no function${name ? ` ${name}` : ""}`);
  throw new Fault(`has the functions ${found.map(([key]) => key).join(", ")}: choose one with "name"`);
}

async function outcomeOf(subject, input) {
  const args = decode(input);
  const before = stringify(encode(args));
  const value = encode(await subject(...args));
  return stringify(encode(args)) === before ? { value } : { value, changed: encode(args) };
}

function faultOf(error, verb) {
  if (error instanceof Fault) return { fault: error.message };
  const text = String(error).split("\n")[0].replace(/blob:null\/[\w-]+/g, "its source").replace(
    /, run again with.*/,
    "",
  );
  return { fault: `${verb} ${text.slice(0, 300)}` };
}

self.onmessage = async ({ data: request }) => {
  self.onmessage = null;
  // The cache is the one store on disk that needs no permission.
  for (const name of ["caches", "Worker"]) delete globalThis[name];
  for (const method of Object.keys(console)) console[method] = () => {};
  try {
    const subject = await load(request);
    send({ name: subject.name, arity: subject.length });
    for (const input of request.inputs) send(await outcomeOf(subject, input).catch((error) => faultOf(error, "threw")));
  } catch (error) {
    send(faultOf(error, "cannot be loaded:"));
  }
  send("done");
};
