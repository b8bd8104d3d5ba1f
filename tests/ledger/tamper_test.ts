import { canonicalJson } from "../../src/host/json.ts";
import { packEntries, packLines, signedBytes } from "../../src/ledger/file.ts";
import { blake3 } from "../../src/snapshot/hashing/blake3.ts";
import { assert } from "../support/deps.ts";
import { agent, claimOn, critic, ledgerOf, ledgerOfFiles, moveOn, owner, signed } from "./support.ts";

const [cart, mail] = [await signed(agent, claimOn("cart")), await signed(agent, claimOn("mail"))];
const accept = await signed(critic, moveOn(cart, "accept"));
const file = packEntries([cart, accept]);

const text = (bytes) => new TextDecoder().decode(bytes);
const named = (bytes) => ({ path: `.assay/ledger/${blake3(bytes)}.jsonl`, bytes });
const ofLines = (...lines) => packLines(".assay/ledger", lines);

/** What a forger can do without the key: mend the id, and name the file after its content. */
const forged = (entry) => packEntries([{ ...entry, id: blake3(signedBytes(entry)) }]);

async function assertRefused(stored, why = /./) {
  const { entries, problems } = await ledgerOfFiles([stored]);
  assert.equal(entries.size, 0, text(stored.bytes));
  assert.deepEqual(problems.map(({ file }) => file), [stored.path]);
  assert.ok(problems[0].message.startsWith(stored.path));
  assert.match(problems[0].message, why);
}

Deno.test("the file that these tests damage is good", async () => {
  const { histories, problems } = await ledgerOfFiles([file]);
  assert.deepEqual(problems, []);
  assert.equal(histories.get(cart.id).status, "accepted");
});

Deno.test("no byte can be flipped, even if the file is renamed to match", async () => {
  for (let at = 0; at < file.bytes.length; at++) {
    for (const bit of [0x01, 0x20, 0x80]) {
      const bytes = file.bytes.with(at, file.bytes[at] ^ bit);
      await assertRefused({ ...file, bytes });
      await assertRefused(named(bytes));
    }
  }
});

Deno.test("a file cannot be cut short", async () => {
  // Only the last line ending may go, as editors drop it.
  for (let size = 0; size < file.bytes.length - 1; size++) {
    await assertRefused({ ...file, bytes: file.bytes.subarray(0, size) }, /does not match its name/);
  }
});

Deno.test("entries cannot be swapped or repeated", async () => {
  const [first, second] = [cart, accept].map(canonicalJson);
  await assertRefused({ ...file, bytes: ofLines(second, first).bytes }, /does not match its name/);
  await assertRefused({ ...file, bytes: ofLines(first, second, second).bytes }, /does not match its name/);
  await assertRefused(ofLines(first, second, second), /line 3 repeats an entry/);
});

Deno.test("a counter that is copied into more files counts once", async () => {
  const counter = await signed(critic, moveOn(cart, "counter"));
  const copies = [[cart, counter], [counter], [counter, mail], [mail, counter]].map(packEntries);
  assert.equal((await ledgerOfFiles(copies)).histories.get(cart.id).status, "countered");
});

Deno.test("a verdict cannot be moved to another claim, changed, or put in another's mouth", async () => {
  const why = /a signature of \w+ does not hold/;
  await assertRefused(forged({ ...accept, claim: mail.id, follows: [mail.id] }), why);
  await assertRefused(forged({ ...accept, move: "refute" }), why);
  await assertRefused(forged({ ...accept, by: { name: owner.name, key: owner.key, roles: owner.roles } }), why);
  await assertRefused(forged({ ...accept, signature: cart.signature }), why);
});

Deno.test("a signature has one spelling", async () => {
  for (const signature of [`${accept.signature}:more`, accept.signature.replace(":", ": ")]) {
    await assertRefused(packEntries([{ ...accept, signature }]), /does not hold/);
  }
});

Deno.test("a good signature gives no more than the roster does", async () => {
  await assertRefused(packEntries([await signed({ ...agent, roles: ["human"] }, claimOn("x"))]), /not make a human/);
  await assertRefused(
    packEntries([await signed({ ...agent, name: "owner" }, claimOn("x"))]),
    /does not give that name/,
  );
});

Deno.test("a move that appending would refuse is refused again on reading", async () => {
  const own = await signed(owner, claimOn("own"));
  const refute = await signed(critic, moveOn(cart, "refute"));
  const stories = [
    [/agent is no reviewer/, cart, await signed(agent, moveOn(cart, "accept"))],
    [/owner's own claim/, own, await signed(owner, moveOn(own, "accept"))],
    [/refuted, which is final/, cart, refute, await signed(owner, moveOn(cart, "accept", [refute.id]))],
    [/from humans alone/, await signed(critic, { ...claimOn("x"), predicate: "human-approved", scope: "change" })],
    [/is not in the ledger/, refute],
  ];
  for (const [why, ...entries] of stories) {
    const { problems, histories } = await ledgerOf(entries);
    assert.match(problems.map(({ message }) => message).join(), why);
    assert.ok(histories.values().every(({ status }) => status !== "accepted"));
  }
});

Deno.test("an accept cannot step around a refutation by following the claim itself", async () => {
  const { histories } = await ledgerOf([cart, await signed(owner, moveOn(cart, "refute")), accept]);
  assert.equal(histories.get(cart.id).status, "refuted");
});

Deno.test("nesting, another spelling and a newer format each get their own message", async () => {
  const deep = JSON.parse("[".repeat(200) + "]".repeat(200));
  await assertRefused(packEntries([await signed(agent, { type: "record", kind: "x", data: deep })]), /nested/);
  await assertRefused(ofLines("[".repeat(1e6)), /not JSON/);
  await assertRefused(ofLines(canonicalJson(cart).replace("{", '{"type":"verdict",')), /canonical form/);
  await assertRefused(ofLines('{"v":3}'), /from a newer Assay: line 1 has format 3/);
});

Deno.test("a file as editors and checkouts save it is the same file", async () => {
  const clean = text(file.bytes);
  const utf16 = new Uint8Array(new Uint16Array([..."\uFEFF" + clean].map((each) => each.charCodeAt(0))).buffer);
  const saved = [clean.replaceAll("\n", "\r\n"), `\uFEFF${clean}`, clean.trimEnd(), clean.replaceAll("\n", "\n\n")];
  for (const bytes of [...saved.map((each) => new TextEncoder().encode(each)), utf16]) {
    assert.deepEqual(
      [...(await ledgerOfFiles([{ ...file, bytes }])).entries.keys()].sort(),
      [cart.id, accept.id].sort(),
    );
  }
});
