import { AssayError } from "../../src/host/error.ts";
import { readReviews } from "../../src/forge/read_reviews.ts";
import { standingOf } from "../../src/forge/standing.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { assert, fc } from "../support/deps.ts";
import { review, ROSTER } from "./support.ts";

const [A, B] = ["a".repeat(40), "b".repeat(40)];
const identities = {
  ...ROSTER,
  agent: { roles: ["doer"], github: "agent" },
  posing: { roles: ["human"], github: "posing[bot]" },
  gone: { roles: ["human"], github: "ghost" },
  typed: { roles: ["human"], github: "@typed" },
};

function standing(answers, { author = "visitor", policy = {} } = {}) {
  const text = typeof answers === "string" ? answers : JSON.stringify(answers);
  return standingOf(readReviews(text, "reviews.json"), author, parsePolicy(JSON.stringify({ identities, ...policy })));
}

function outcome(answers, options = {}) {
  const { approvals, objections } = standing(answers, options);
  return [...approvals.map(({ name, commit }) => `${name}+${commit[0]}`), ...objections.map((name) => `${name}-`)]
    .join();
}

Deno.test("a person's latest verdict stands, and comments and drafts are no verdicts", () => {
  for (
    const [states, expected] of [
      ["APPROVED", "lead+a"],
      ["approved", "lead+a"],
      ["APPROVED COMMENTED", "lead+a"],
      ["APPROVED PENDING", "lead+a"],
      ["PENDING", ""],
      ["COMMENTED", ""],
      ["DISMISSED", ""],
      ["APPROVED DISMISSED", ""],
      ["CHANGES_REQUESTED DISMISSED", ""],
      ["DISMISSED APPROVED", "lead+a"],
      ["APPROVED CHANGES_REQUESTED", "lead-"],
      ["CHANGES_REQUESTED COMMENTED", "lead-"],
      ["CHANGES_REQUESTED APPROVED", "lead+a"],
    ]
  ) assert.equal(outcome(states.split(" ").map((state) => review(A, state))), expected, states);
  assert.equal(outcome([review(A), review(B)]), "lead+b");
  assert.equal(outcome([review(A, "CHANGES_REQUESTED", "second"), review(B)]), "lead+b,second-");
});

Deno.test("logins match in any case, on the roster and as the author", () => {
  assert.equal(outcome([review(A, "APPROVED", "LEAD-LOGIN"), review(A, "APPROVED", "typed")]), "lead+a,typed+a");
  assert.equal(outcome([review(A), review(A, "CHANGES_REQUESTED", "Lead-login")]), "lead-");
  assert.equal(outcome([review(A)], { author: "@LEAD-login" }), "");
});

Deno.test("an approval that does not count is named, with the reason", () => {
  for (
    const [login, why, options = {}, commit = A] of [
      ["stranger", /nobody on the base's roster has that github login/],
      ["lead", /nobody on the base's roster/],
      ["lead.lab", /nobody on the base's roster/],
      ["agent", /neither a reviewer nor a human/],
      ["posing[bot]", /a bot is no human/],
      ["second", /the author's own/, { author: "second" }],
      ["helper[bot]", /what an agent has read/, { policy: { reviewersRead: true } }],
      ["second", /no longer says which commit/, {}, null],
    ]
  ) {
    const { approvals, notes } = standing([review(commit, "APPROVED", login)], options);
    assert.deepEqual(approvals, []);
    assert.match(notes.join(), why);
  }
  assert.equal(outcome([review(A, "APPROVED", "", { user: { login: "second", type: "Bot" } })]), "");
  assert.deepEqual(standing([review(A, "APPROVED", "helper[bot]")]).approvals[0].roles, ["reviewer"]);
});

Deno.test("deleted accounts say nothing, and a stranger cannot hold the gate shut", () => {
  assert.equal(outcome([review(A, "APPROVED", "", { user: null }), review(A, "APPROVED", "ghost")]), "");
  assert.equal(outcome([review(A, "CHANGES_REQUESTED", "stranger"), review(A)]), "lead+a");
});

Deno.test("pages give the same verdicts however they are cut, joined or ordered", async () => {
  const one = fc.record({
    login: fc.constantFrom("lead-login", "second"),
    state: fc.constantFrom("APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED"),
    body: fc.string({ unit: fc.constantFrom("]", "[", "}", '"', "\\", "\n") }),
  });
  await fc.assert(
    fc.property(fc.array(one, { minLength: 1 }), fc.nat(10), (said, cut) => {
      const all = said.map(({ login, state, body }, n) =>
        review(A, state, login, { body, submitted_at: new Date(1e12 + n * 1000).toISOString() })
      );
      const pages = [all.slice(0, cut), all.slice(cut)];
      const [first, second] = pages.map((page) => JSON.stringify(page, null, 1));
      const lines = all.map((each) => JSON.stringify(each)).join("\r\n");
      const sorted = (answers) => outcome(answers).split(",").sort();
      for (const form of [pages, first + second, `${second}\n${first}`, first + second + first, lines]) {
        assert.deepEqual(sorted(form), sorted(all));
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

Deno.test("of two verdicts in one second, the stricter stands", () => {
  const at = { submitted_at: "2026-03-01T10:00:00Z" };
  assert.equal(outcome([review(A, "CHANGES_REQUESTED", "second", at), review(A, "APPROVED", "second", at)]), "second-");
});

Deno.test("a file that is not the forge's answer is an error that names the place", () => {
  const good = JSON.stringify([review(A)]);
  for (
    const [answers, message] of [
      ["", /reviews.json is empty/],
      [`${good}\n[{"user": {"log`, /line 2 is not JSON, or is cut short/],
      ["<html>502</html>", /line 1 is not JSON/],
      ["null", /review 1: expected Object/],
      [`${good}{"message": "API rate limit exceeded"}`, /error of the forge: "API rate limit exceeded"/],
      [{ reviews: [review(A)] }, /review 1, user/],
      [[review(A), review(A, "LGTM")], /review 2, state: unknown value "LGTM"/],
      [[review("HEAD")], /review 1, commit_id: this is not a commit's full id/],
      [[review("abcdef1")], /commit's full id/],
      [[review(A, "APPROVED", "second", { submitted_at: "01/02/2026" })], /submitted_at: this is not a time/],
      [[{ approved_by: [] }, review(A)], /item 2: this is none of GitLab's answers/],
      [{ approved_by: [{ user: {} }] }, /approvals, approved_by\[0\].user.username/],
    ]
  ) {
    assert.throws(
      () => standing(answers),
      (error) => error instanceof AssayError && !assert.match(error.message, message),
    );
  }
});

const user = { username: "Lead.Lab" };
const day = (n) => `2026-03-0${n}T10:00:00.000Z`;
const VERSIONS = [{ id: 2, head_commit_sha: B, created_at: day(4) }, { id: 1, head_commit_sha: A, created_at: day(2) }];
const approvedOn = (n) => ({ approved_by: [{ user, approved_at: n && day(n) }] });

Deno.test("on GitLab, an approval is of the version that was there when it was given", () => {
  assert.equal(outcome([approvedOn(3), VERSIONS]), "lead+a");
  assert.equal(outcome([approvedOn(4), VERSIONS]), "lead+a");
  assert.equal(outcome([approvedOn(5), VERSIONS]), "lead+b");
  assert.equal(outcome([approvedOn(1), VERSIONS]), "");
  assert.equal(outcome([approvedOn(5), VERSIONS], { author: "lead.lab" }), "");
  assert.match(standing([approvedOn(5)]).notes.join(), /add the answers of \/versions/);
});

Deno.test("an older GitLab tells the time in a system note, which a comment cannot stand in for", () => {
  const note = (n, system) => ({ system, body: "approved this merge request", author: user, created_at: day(n) });
  assert.equal(outcome([approvedOn(undefined), VERSIONS, [note(5, false), note(3, true)]]), "lead+a");
  assert.equal(outcome([approvedOn(undefined), VERSIONS, [note(5, false)]]), "");
  assert.equal(outcome([{ approved_by: [] }, VERSIONS, [note(5, true)]]), "");
});

Deno.test("on GitLab, a reviewer's state can object but not approve", () => {
  assert.equal(outcome([approvedOn(5), VERSIONS, [{ user, state: "requested_changes" }]]), "lead-");
  assert.equal(outcome([{ approved_by: [] }, VERSIONS, [{ user, state: "approved" }]]), "");
});
