// As much of JSR as `deno publish` and `jsr:` imports use, on a loopback port.

import { filesUnder } from "../../../release/workspace.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";

const UPLOAD = /^\/api\/scopes\/([\w-]+)\/packages\/([\w-]+)\/versions\/([\w.-]+)$/;
const PACKAGE = /^\/api\/scopes\/[\w-]+\/packages\/[\w-]+$/;
const TYPES = {
  js: "text/javascript",
  ts: "application/typescript",
  json: "application/json",
  wasm: "application/wasm",
};
/** Deno refuses a version that is less than a day old. */
const LONG_AGO = "2020-01-01T00:00:00Z";

/** Serves whatever is published to it. */
export function startRegistry() {
  const served = new Map<string, Uint8Array | string>();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    const [, scope, name, version] = UPLOAD.exec(pathname) ?? [];
    if (version && request.method === "POST") {
      const files = await unpack(await request.bytes());
      const manifest = {};
      for (const [path, bytes] of files) {
        served.set(`/@${scope}/${name}/${version}${path}`, bytes);
        const checksum = `sha256-${new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex()}`;
        manifest[path] = { size: bytes.length, checksum };
      }
      const { exports } = JSON.parse(new TextDecoder().decode(files.get("/deno.json")));
      const versions = { [version]: { createdAt: LONG_AGO } };
      served.set(`/@${scope}/${name}/${version}_meta.json`, JSON.stringify({ manifest, exports }));
      served.set(`/@${scope}/${name}/meta.json`, JSON.stringify({ scope, name, latest: version, versions }));
      return Response.json({ id: version, status: "success" });
    }
    if (PACKAGE.test(pathname)) return Response.json({});
    if (!served.has(pathname)) return Response.json({ code: "notFound", message: pathname }, { status: 404 });
    return new Response(served.get(pathname), {
      headers: { "content-type": TYPES[pathname.split(".").at(-1)] ?? "text/plain" },
    });
  });
  return { url: `http://127.0.0.1:${server.addr.port}/`, served, [Symbol.asyncDispose]: () => server.shutdown() };
}

async function unpack(tarball: Uint8Array) {
  const folder = await Deno.makeTempDir({ prefix: "assay-registry-" });
  try {
    await Deno.writeFile(join(folder, "package.tgz"), tarball);
    await Deno.mkdir(join(folder, "files"));
    const { success } = await new Deno.Command("tar", { args: ["-xzf", "package.tgz", "-C", "files"], cwd: folder })
      .output();
    assert.ok(success);
    return new Map(
      filesUnder(folder, "files").map((path) => [path.slice("files".length), Deno.readFileSync(join(folder, path))]),
    );
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
