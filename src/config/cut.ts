import type { Path } from "./located.js";
import type { Cut } from "./schema.js";

/** The keys of `select` that set its cut-off. A rule has one. */
export const cutKeys = ["budget", "top", "threshold", "quantile"] as const;
export type CutKey = (typeof cutKeys)[number];

export function cutKeyOf(cut: Cut | undefined): CutKey | undefined {
  return cutKeys.find((key) => cut?.[key] !== undefined);
}

/** Where a rule or a stage sets its cut-off; if it sets none, the rule itself. */
export function cutPath(cut: Cut | undefined, rule: Path = ["select"]): Path {
  const key = cutKeyOf(cut);
  return key ? [...rule, key] : rule;
}
