import { assert } from "../../support/deps.ts";
import type { TempRepo } from "../../support/temp_repo.ts";
import {
  AWKWARD_NAMES,
  awkwardShop,
  largeRepo,
  SCRIPT,
  SHIPPING,
  shopInReview,
  shopWithFreeShipping,
} from "../../views/samples.ts";
import { openPage } from "./tools.ts";

/** Opens the file that `assay report` writes. */
async function openReport(repo: TempRepo, options = {}) {
  const { code, stderr } = await repo.cli(["report", "--out", "../report.html"]);
  assert.equal(code, 0, stderr);
  const opened = await openPage(options);
  await opened.page.goto(`file://${repo.path("../report.html")}`);
  return opened;
}

const scrollsSideways = () => document.documentElement.scrollWidth > innerWidth;

Deno.test("a reviewer goes from a place to its line, among lines that are marked, in light and dark", async () => {
  await using repo = await shopWithFreeShipping();
  await repo.proveAndAccept();
  await using opened = await openReport(repo, { viewport: { width: 1280, height: 500 } });
  const { page, requests, complaints } = opened;
  assert.equal(await page.innerText("h1"), "WAITING for a person 2 places, 2 of 6 changed lines");
  assert.deepEqual(await page.locator("#look h3 code").allInnerTexts(), [`${SHIPPING}:4`, `${SHIPPING}:5`]);

  await page.click(`#look a:has-text("${SHIPPING}:5")`);
  assert.equal(await page.innerText("#files :target mark"), "cents >= 5000");
  const { y } = await page.locator(":target").boundingBox();
  assert.ok(y > 50 && y < 450, `the line is at ${y}`);
  assert.match(await page.innerText(":target + .comment"), /can become cents > 5000/);

  const marks = page.locator("#file-0 .added .mark");
  assert.deepEqual(await marks.allInnerTexts(), ["needs nothing", "held", "look", "unheld"]);
  const colours = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const at of [0, 1, 3]) colours.add(await marks.nth(at).evaluate((mark) => getComputedStyle(mark).color));
  }
  assert.equal(colours.size, 6);

  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(scrollsSideways), false);
  assert.deepEqual([requests.length, complaints], [1, []]);
});

Deno.test("a reviewer goes from the picture to a module, to its claim, and to what was said of that", async () => {
  await using repo = await shopInReview();
  await using opened = await openReport(repo);
  const { page, requests, complaints } = opened;
  assert.match(await page.innerText("h1"), /^FAIL level 2: 2 modules changed, 8 affected$/);

  const box = (name: string) => page.locator("svg a", { hasText: name });
  const fill = (name: string) => box(name).locator("rect").evaluate((rect) => getComputedStyle(rect).fill);
  assert.equal(await fill("shop/cart"), await fill("tests/cart"));
  assert.equal(new Set([await fill("shop/cart"), await fill("shop/checkout"), await fill("shop/money")]).size, 3);

  await box("tests/checkout").click();
  const chain = await page.locator(":target li").allInnerTexts();
  assert.deepEqual(chain, [
    "tests/checkout/checkout_test.ts:1 import → shop/checkout/checkout.ts",
    "shop/checkout/checkout.ts:2 import → shop/tax/tax.ts",
  ]);
  await page.click(":target table a");
  assert.match(await page.innerText(":target"), /Changed since\s+shop\/tax\/tax\.ts.*accept critic.*Tried 19\.99/s);
  await page.click(":target summary:has-text('total_test.ts')");
  assert.ok(await page.getByText("adds up", { exact: true }).isVisible());

  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(scrollsSideways), false);
  assert.deepEqual([requests.length, complaints], [1, []]);
});

Deno.test("names, tests, output, code and reasons stay text, even where the page's policy is not enforced", async () => {
  await using repo = await awkwardShop();
  await using opened = await openReport(repo, { bypassCSP: true });
  const { page, requests, complaints } = opened;
  assert.match(await page.title(), /^FAIL/);
  assert.equal(await page.locator("script, img").count(), 0);
  const labels = await page.locator("svg text:not(.caption)").allTextContents();
  assert.deepEqual(labels.sort(), [...AWKWARD_NAMES, "shop/mail", "tests/mail"].sort());
  for (const place of ["#owed", ".diff", "#claims blockquote", "#claims pre", "#claims ul li"]) {
    assert.ok((await page.locator(place).allTextContents()).some((text) => text.includes(SCRIPT)), place);
  }
  assert.match(await page.innerText(".diff"), /\\u202e/);
  assert.deepEqual([requests.length, complaints], [1, []]);
});

Deno.test("500 modules fit a screen, at full size and with no overlap, and each is two clicks away", async () => {
  await using repo = await largeRepo();
  await using opened = await openReport(repo);
  const { page } = opened;
  const boxes = await page.locator("svg a").evaluateAll((links) =>
    links.map((link) =>
      [link.querySelector("rect:last-of-type"), ...link.querySelectorAll("text")].map((each) =>
        each.getBoundingClientRect().toJSON()
      )
    )
  );
  assert.equal(boxes.length, 21);
  for (const [a, ...texts] of boxes) {
    assert.ok(texts.every((text) => text.right <= a.right && text.height >= 10));
    const touching = boxes.filter(([b]) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    );
    assert.equal(touching.length, 1);
  }
  assert.ok((await page.locator("svg").boundingBox()).height < 900);
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight) < 3 * 900);
  assert.equal(await page.evaluate(scrollsSideways), false);
  assert.equal(await page.locator("[id^=module-]").count(), 500);

  await page.locator("svg a", { hasText: "packages/p17/" }).click();
  await page.click(":target summary:has(code:text-is('packages/p17/part20'))");
  assert.match(await page.innerText(":target details[open]"), /part20\/mod\.ts:1 import.*→ core\/id\.ts/s);
});
