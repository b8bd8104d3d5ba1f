// Every language, on what people never meant to write: pieces of the staleness cases, cut and shuffled.

import { extensionOf, nameOf } from "../../src/host/path.ts";
import { LANGUAGES } from "../../src/graph/languages/mod.ts";
import { assert, fc } from "../support/deps.ts";
import { CASES } from "./cases.ts";
import { graphOf } from "./support.ts";

const SEEDED = { seed: 31337, numRuns: 150 };
const MARKS = [
  ..."\"'`\\/*#{}()[]<>$%@.,;:=\n\r\t\ufeff\u2028",
  '"""',
  "/*",
  "*/",
  "${",
  "<<",
  "../",
  "__proto__",
  "\ud800",
];

function mangled(texts: string[]) {
  const slice = fc.tuple(fc.constantFrom(...texts), fc.nat(), fc.nat(200))
    .map(([text, start, length]) => text.slice(start % (text.length + 1)).slice(0, length));
  const piece = fc.oneof(slice, fc.constantFrom(...texts), fc.constantFrom(...MARKS), fc.string({ unit: "binary" }));
  return fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
}

for (const language of LANGUAGES) {
  const name = Object.values(language.extensions)[0];
  const isOwn = (path: string) => extensionOf(path) in language.extensions;
  const projects = CASES.map(({ files }) => files).filter((files) => Object.keys(files).some(isOwn));
  const textsOf = (wanted: (path: string) => boolean) => [
    "",
    ...projects.flatMap(Object.entries).filter(([path, text]) => wanted(path) && typeof text === "string")
      .map(([, text]) => text),
  ];

  Deno.test(`the ${name} scanner makes plain JSON, or nothing, of any text`, async () => {
    const extension = fc.constantFrom(...Object.keys(language.extensions));
    await fc.assert(
      fc.property(mangled(textsOf(isOwn)), extension, (text, extension) => {
        const scan = language.scan(text, `a/b${extension}`) ?? null;
        const copy = JSON.parse(JSON.stringify(scan));
        assert.equal(JSON.stringify(language.scan(text, `a/b${extension}`) ?? null), JSON.stringify(copy));
        assert.ok(copy === null || copy.exports.every((name: unknown) => typeof name === "string"));
      }),
      SEEDED,
    );
  });

  Deno.test(`a ${name} project with mangled code and manifests still has a cone for every file`, async () => {
    const isRead = (path: string) => isOwn(path) || language.isManifest(nameOf(path)) || path.endsWith(".json");
    const damage = fc.array(fc.tuple(fc.nat(), mangled(textsOf(isRead))), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.property(fc.constantFrom(...projects), damage, (files, damage) => {
        const paths = Object.keys(files);
        const graph = graphOf({
          ...files,
          ...Object.fromEntries(damage.map(([at, text]) => [paths[at % paths.length], text])),
        });
        for (const path of paths) assert.match(graph.coneOf(path)!, /^[\da-f]{64}$/);
      }),
      SEEDED,
    );
  });
}
