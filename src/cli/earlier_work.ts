// What the commands that run in CI share.

import type { Call } from "./command.ts";

/** The options that name what other jobs wrote. */
export const EARLIER_WORK_FLAGS = {
  baseline: { value: "DIR", help: "take what is known of the base from what `assay baseline` wrote to DIR" },
  earlier: { value: "DIR", help: "take the failures from what an earlier run wrote with --out" },
} as const;

/** Those options as the library takes them. */
export function earlierWorkOf(
  { flags: { baseline, earlier }, path }: Pick<Call<typeof EARLIER_WORK_FLAGS>, "flags" | "path">,
): { baseline?: string; earlier?: string } {
  return { baseline: baseline ? path(baseline) : undefined, earlier: earlier ? path(earlier) : undefined };
}

/** Whether the checkout is a CI job's, so that checks may run in it. */
export function isInCi(): boolean {
  return !/^(false|0|)$/i.test(Deno.env.get("CI") ?? "");
}
