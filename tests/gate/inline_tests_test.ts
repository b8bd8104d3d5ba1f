import { withFormerTests } from "../../src/gate/change/inline_tests.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";

function spliced(was: string, now: string) {
  const text = withFormerTests(snapshotOf({ "a.rs": was }), snapshotOf({ "a.rs": now }), ["a.rs"]).get("a.rs");
  return text?.replace(/\s+/g, " ").trim();
}

const tests = (body: string) => `#[cfg(test)] mod tests { #[test] fn t() { ${body} } }`;

Deno.test("the base's inline tests take the place of the new ones, and the new code stays", () => {
  const now = `\ufeff#![allow(x)]\r\n${tests("two()")}\r\nfn new() {}`;
  assert.equal(spliced(`fn old() {} ${tests("one()")}`, now), `#![allow(x)] ${tests("one()")} fn new() {}`);
});

Deno.test("code, layout and comments are no edit of a test, and a literal is", () => {
  assert.equal(
    spliced(`fn old() {} ${tests('f("a")')}`, `fn new() {}\n/// Why.\n${tests('f( "a" ) // x\n')}`),
    undefined,
  );
  assert.equal(spliced(tests('f("a")'), tests('f("b")')), tests('f("a")'));
});

Deno.test("added tests go with their doc comments, and removed ones come back in their module", () => {
  assert.equal(spliced("fn f() {}", "fn f() {}\n/// New.\n#[cfg(test)] mod more;"), "fn f() {}");
  const test = '#[tokio::test(flavor = "x")] async fn t() {}';
  assert.equal(
    spliced(`pub mod a { ${test} } fn f() {}`, "pub mod a { } fn g() {}"),
    `pub mod a { ${test} } fn g() {}`,
  );
});

Deno.test("each way to mark an item as a test's is known, and no other", () => {
  const marks = ["test", "rstest", "test_case(1)", "cfg(all(test, unix))", 'cfg(all(not(miri), feature = "a", test))'];
  for (const mark of marks) assert.equal(spliced("", `#[${mark}] fn t() {}`), "", mark);
  for (const mark of ["cfg(not(test))", "cfg(any(test, unix))", "cfg(all(any(unix, test)))", "cfg_attr(test, x)"]) {
    assert.equal(spliced("", `#[${mark}] fn t() {}`), undefined, mark);
  }
});

Deno.test("an item ends where Rust ends it", () => {
  const items = [
    "use a::{b, c};",
    "const A: B = if x { y } else { z };",
    "static F: fn(u8) = |_| { g() }.h();",
    "fn f<'a>() -> impl Iterator<Item = [u8; 2]> { r#\"}\"#; '}'; /* } */ }",
    "struct S(u8);",
    "cases! { a, b }",
  ];
  for (const item of items) assert.equal(spliced("", `#[cfg(test)] ${item} fn kept() {}`), "fn kept() {}", item);
});

Deno.test("any text is read to its end, and is no edit of itself", async () => {
  const words = ["#[test]", "#[cfg(test)]", "#!", "#[", "mod a", "fn", "{", "}", "(", "]", ";", "=", '"', "/// d\n"];
  const source = fc.array(fc.constantFrom(...words)).map((parts) => parts.join(" "));
  await fc.assert(fc.property(source, source, (a, b) => (spliced(a, b), spliced(a, a) === undefined)), { seed: 1 });
});
