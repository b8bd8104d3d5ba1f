import { DEFAULT_THRESHOLDS, levelOf } from "../../src/gate/obligation/level.ts";
import { riskOf } from "../../src/gate/obligation/risk.ts";
import { assert, fc } from "../support/deps.ts";

const share = fc.nat(100).map((percent) => percent / 100);
const orOff = (arbitrary) => fc.oneof(arbitrary, fc.constant(false));
const size = fc.integer({ min: 1, max: 20 });
const threshold = fc.record({ share: orOff(share), shareFrom: size, radius: orOff(size), risk: orOff(share) });
const thresholds = fc.oneof(fc.constant(DEFAULT_THRESHOLDS), fc.record({ 1: threshold, 2: threshold, 3: threshold }));

Deno.test("more radius or risk never lowers the level, under any thresholds", async () => {
  const property = fc.property(
    thresholds,
    fc.array(fc.nat(40), { minLength: 3, maxLength: 3 }),
    fc.array(share, { minLength: 2, maxLength: 2 }),
    (thresholds, sizes, risks) => {
      const [narrow, wide, modules] = sizes.toSorted((a, b) => a - b);
      const [low, high] = risks.toSorted((a, b) => a - b);
      const level = (radius, risk) => levelOf({ radius, modules, risk }, thresholds).level;
      return level(narrow, low) <= level(wide, low) && level(narrow, low) <= level(narrow, high);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 3000 });
});

Deno.test("each threshold is met exactly at its bound", () => {
  const cases = [
    [1, 100, 0.29, 0],
    [1, 100, 0.3, 1],
    [2, 100, 0, 1],
    [2, 2, 0, 1],
    [7, 100, 0.59, 1],
    [8, 100, 0, 2],
    [1, 100, 0.6, 2],
    [3, 16, 0, 1],
    [3, 15, 0, 2],
    [3, 3, 0.84, 2],
    [4, 9, 0, 2],
    [4, 8, 0, 3],
    [1, 100, riskOf(20, 7), 3],
    [0, 0, 0, 0],
  ];
  for (const [radius, modules, risk, level] of cases) {
    assert.equal(levelOf({ radius, modules, risk }, DEFAULT_THRESHOLDS).level, level, `${[radius, modules, risk]}`);
  }
});

Deno.test("risk is half churn and half fan-in, each capped", () => {
  assert.deepEqual([riskOf(0, 0), riskOf(10, 0), riskOf(99, 0), riskOf(0, 3), riskOf(99, 99)], [0, .25, .5, .15, 1]);
});
