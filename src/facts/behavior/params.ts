// Schemas for the parameters that claims about behaviour share.

import * as v from "../../host/libraries/valibot.ts";
import { integer } from "../params.ts";

/** How long an engine may take, in seconds. */
export const TIMEOUT = { timeout: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(600)), 20) };

/** How many seeded inputs follow the boundary ones, and their seed. A claim cannot ask for fewer than the minimum. */
export const SAMPLING = {
  ...TIMEOUT,
  samples: v.optional(v.pipe(integer, v.minValue(16), v.maxValue(10_000)), 256),
  seed: v.optional(integer, 0),
};
