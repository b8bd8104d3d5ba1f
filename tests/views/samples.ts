// Projects to look at, for the tests here and for those that open the output in real viewers.

import { CART, EQUAL, MAIL, MAIL_TESTS, MONEY, shop, UNIT } from "../support/shop.ts";
import { type Files, TempRepo } from "../support/temp_repo.ts";

/** Each means something in HTML, Mermaid or DOT, and is a legal name for a folder on Linux. */
export const AWKWARD_NAMES = [
  '"><img src=x onerror=alert(1)>',
  "a&amp;b &#60;",
  'x"] --> y["z',
  "back\\N\\",
  "__init__",
  "`*md*`",
  "1. item",
  "- item",
  "end",
  "direction TB",
  "%%{init: {}}%%",
  "#35; $$x$$ fa:fa-car",
  "www.example.test",
  "{a|b};",
  "日本語 🙂",
];

export const SCRIPT = "</pre></title><script>document.title='ran'</script>";

/** A module of each awkward name that the mail reaches, with a script in a test's name, its output and a reason. */
export async function awkwardShop() {
  const files = Object.fromEntries(AWKWARD_NAMES.map((name) => [`${name}/use.ts`, `import "../${MAIL}";\n`]));
  const repo = await shop({ files });
  const text = JSON.stringify(SCRIPT);
  await repo.append(MAIL, `// ${SCRIPT} \u202e\n`);
  await repo.append(MAIL_TESTS, `Deno.test(${text}, () => console.log(${text}));\n`);
  const { runs } = await repo.prove();
  await repo.review(runs.find(({ predicate }) => predicate === "tests-pass")!.claim!, "counter", { reason: SCRIPT });
  return repo;
}

/** A change of the money in mid-review: some evidence accepted, some waiting, some stale. */
export async function shopInReview() {
  const user = (name: string, ...used: string[]): Files => ({
    [`shop/${name}/${name}.ts`]: used.map((path) => `import "../../${path}";\n`).join("") +
      "export const ready = true;\n",
    [`tests/${name}/${name}_test.ts`]:
      `import { ready } from "../../shop/${name}/${name}.ts";\n${EQUAL}Deno.test("is ready", () => equal(ready, true));\n`,
  });
  const repo = await shop({
    files: { ...user("tax", MONEY), ...user("checkout", CART, "shop/tax/tax.ts") },
    policy: { levels: { 3: { share: false } } },
  });
  await repo.replace(MONEY, "euros * 100", "Math.round(euros * 100)");
  const { runs } = await repo.prove();
  const tests = runs.find(({ predicate }) => predicate === "tests-pass")!.claim!;
  await repo.review(tests, "accept", { reason: "Tried 19.99 and 0.1 + 0.2: both come out whole." });
  await repo.replace("shop/tax/tax.ts", "export", "export const RATE = 0.19;\nexport");
  return repo;
}

export const SHIPPING = "shop/cart/shipping.ts";

/** Under review by evidence: a line that is held, one whose boundary no test tries, and a silenced check. */
export async function shopWithFreeShipping() {
  const tests = "tests/cart/shipping_test.ts";
  const repo = await shop({
    files: {
      [SHIPPING]: "export function shipping(cents, country) {\n  return 499;\n}\n",
      [tests]: `import { shipping } from "../../${SHIPPING}";\n${EQUAL}` +
        'Deno.test("charges a flat rate", () => equal(shipping(1000, "DE"), 499));\n',
    },
    policy: { review: "evidence", checks: { unit: UNIT } },
  });
  await repo.write(
    SHIPPING,
    `/** What it costs to send an order, in cents. */
export function shipping(cents, country) {
  if (country !== "DE") return 1499;
  // deno-lint-ignore no-magic-numbers
  if (cents >= 5000) return 0;
  return 499;
}
`,
  );
  await repo.append(
    tests,
    'Deno.test("charges more abroad", () => equal(shipping(9000, "FR"), 1499));\n' +
      'Deno.test("ships a large order free", () => equal(shipping(9000, "DE"), 0));\n',
  );
  return repo;
}

/** 500 modules in 20 packages, all of which reach one changed file. Nothing has been proved. */
export async function largeRepo() {
  const files: Files = { "deno.json": "{}\n", "core/id.ts": "export const id = 1;\n" };
  for (let n = 0; n < 499; n++) {
    const [pack, part] = [n % 20, Math.floor(n / 20)];
    const used = part > 0
      ? `../part${part >> 1}/mod.ts`
      : pack > 3
      ? `../../p${pack >> 2}/part0/mod.ts`
      : "../../../core/id.ts";
    files[`packages/p${pack}/part${part}/mod.ts`] = `import "${used}";\n`;
  }
  files["assay.json"] = JSON.stringify({ checks: { types: { predicate: "typecheck-clean", run: ["deno", "check"] } } });
  const repo = await TempRepo.committed(files);
  await repo.git("switch", "-qc", "work");
  await repo.append("core/id.ts", "export const next = 2;\n");
  return repo;
}
