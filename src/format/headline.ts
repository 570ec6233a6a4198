import { formatSentence } from "./words.js";

const openings = { lowest: "the lowest ratio is ", favourable: "favourable here means " };

/** A result, then a lower ratio and the favourable outcome where they are given, as one sentence. */
export function formatHeadline(result: string, asides: Partial<typeof openings>): string {
  const clauses = (["lowest", "favourable"] as const).flatMap((key) =>
    asides[key] === undefined ? [] : openings[key] + asides[key],
  );
  return `${[result, ...clauses].join("; ")}.`;
}

/** The same clauses as sentences of their own, the result first, for a view that sets them apart. */
export function headlineSentences(headline: string): string[] {
  const breaks = new RegExp(`; (?=${Object.values(openings).join("|")})`);
  return headline.replace(/\.$/, "").split(breaks).map(formatSentence);
}
