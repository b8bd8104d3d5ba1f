import { Buffer } from "node:buffer";
import { jsoncTree, valueOf } from "../../src/host/parsing/jsonc.ts";
import { decodeText } from "../../src/host/text.ts";
import { assert, fc } from "../support/deps.ts";

Deno.test("text reads alike in UTF-8 and UTF-16, marked or not, and a code page is only for what is neither", () => {
  const text = "São Paulo, £5, \ufffd";
  for (const saved of [text, `\ufeff${text}`]) {
    for (const bytes of [Buffer.from(saved), Buffer.from(saved, "utf16le"), Buffer.from(saved, "utf16le").swap16()]) {
      assert.deepEqual([decodeText(bytes), decodeText(bytes, "windows-1252")], [text, text]);
    }
  }
  const old = Uint8Array.of(0x80, 0x35, 0xe9);
  assert.deepEqual([decodeText(old), decodeText(old, "windows-1252")], ["\ufffd5\ufffd", "€5é"]);
});

Deno.test("JSON with a comment has the value that it has without", () => {
  const texts = fc.oneof(fc.json(), fc.constant('{"__proto__": {"a": 1}, "b": 1, "b": [2]}'));
  const holds = (text: string) => assert.deepEqual(valueOf(jsoncTree(`// note\n${text}`, "it")), JSON.parse(text));
  fc.assert(fc.property(texts, holds), { seed: 1 });
});

Deno.test("broken JSON is refused by line, whatever the line endings, and never read in part", () => {
  for (const ending of ["\n", "\r\n", "\r"]) {
    assert.throws(() => jsoncTree(["{", '"a": 1', '"b": 2}'].join(ending), "it"), /it, line 3: .*\(comma expected\)/);
  }
  for (const text of ["", "// only", "[1,,]", "[,]", "{} {}", "{a: 1}", '"a\tb"', "01", "{} /* open", '{"a"}']) {
    assert.throws(() => jsoncTree(text, "it"), /not valid JSON/, text);
  }
});
