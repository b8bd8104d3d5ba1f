import { counted } from "../../host/mod.ts";

/** How much a change owes, from tests on what it touched (0) to a person's approval (3). */
export type Level = 0 | 1 | 2 | 3;

/** The ways to reach one level. Any one is enough, and `false` switches one off. */
export interface Threshold {
  /** The radius as a share of all modules, provided that it holds at least `shareFrom` of them. */
  readonly share: number | false;
  readonly shareFrom: number;
  readonly radius: number | false;
  readonly risk: number | false;
}

/** What it takes to reach each level. */
export type Thresholds = Readonly<Record<1 | 2 | 3, Threshold>>;

/** The thresholds of the published model. */
export const DEFAULT_THRESHOLDS: Thresholds = {
  3: { share: 0.5, shareFrom: 4, radius: false, risk: 0.85 },
  2: { share: 0.2, shareFrom: 3, radius: 8, risk: 0.6 },
  1: { share: false, shareFrom: 1, radius: 2, risk: 0.3 },
};

/** How far a change reaches. */
export interface Reach {
  /** The number of affected modules. */
  readonly radius: number;
  /** The number of all modules. */
  readonly modules: number;
  /** The highest risk among the affected modules. */
  readonly risk: number;
}

/** The highest level whose threshold a change meets, and what met it. */
export function levelOf({ radius, modules, risk }: Reach, thresholds: Thresholds): { level: Level; reason: string } {
  const meets = (value: number, bound: number | false): boolean => radius > 0 && bound !== false && value >= bound;
  for (const level of [3, 2, 1] as const) {
    const threshold = thresholds[level];
    if (radius >= threshold.shareFrom && meets(radius / modules, threshold.share)) {
      return { level, reason: `it reaches ${radius} of ${counted(modules, "module")}` };
    }
    if (meets(radius, threshold.radius)) return { level, reason: `it reaches ${counted(radius, "module")}` };
    if (meets(risk, threshold.risk)) return { level, reason: `it reaches a module of risk ${risk}` };
  }
  return { level: 0, reason: "it meets no threshold" };
}
