import { AssayError, isRecord } from "../host/mod.ts";
import { ANSWER_HINT, pagesIn } from "./answer.ts";
import { githubReviews } from "./github.ts";
import { gitlabReviews, isFromGitlab } from "./gitlab.ts";
import type { ForgeReviews } from "./review.ts";

/** Reads what a forge's API returned: pages one after another, a list of pages, or one item on each line. */
export function readReviews(text: string, source: string): ForgeReviews {
  const items = pagesIn(text, source).flat(2);
  for (const item of items) {
    const refusal = isRecord(item) ? item.message ?? item.error : undefined;
    if (refusal === undefined) continue;
    throw new AssayError(`${source} holds an error of the forge: ${JSON.stringify(refusal)}`, ANSWER_HINT);
  }
  return items.some(isFromGitlab)
    ? { forge: "gitlab", reviews: gitlabReviews(items, source) }
    : { forge: "github", reviews: githubReviews(items, source) };
}
