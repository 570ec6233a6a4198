import { formatChange, formatNumber, formatPeople } from "./numbers.js";
import { formatFavoured, formatGamma, formatList } from "./words.js";

type Range = readonly [number, number];

/** The parts of a prediction that findings and sections both put into words. */
interface Told {
  readonly basis: "declared" | "quality" | "ratings" | "assumed";
  readonly gamma: number;
  readonly baseline: "oblivious" | "bayesian";
  readonly qualitySd: number | null;
  readonly effect: { readonly verdict: string; readonly range: Range; readonly interval: Range | null };
  readonly assumptions: {
    readonly open: { readonly gap: boolean; readonly spread: boolean };
    readonly anchor?: { readonly group: string; readonly reliability: number };
    readonly stated?: "used" | "unused";
    readonly partialQuality?: { readonly people: number; readonly onlySelected?: boolean };
  };
  readonly observed?: { readonly misfits: readonly string[]; readonly explained: boolean };
}

export function formatBaseline(baseline: Told["baseline"]): string {
  return baseline === "oblivious" ? "one cut-off for all" : "ranking by expected quality";
}

/** "0.33 to 0.93", or one figure where both ends read alike. */
export function formatSpan([low, high]: Range, format: (value: number) => string): string {
  return [...new Set([format(low), format(high)])].join(" to ");
}

/** A change in quality, in its own units and in its standard deviations. */
export function formatQuality(range: Range, qualitySd: number | null, format = formatChange): string {
  const inUnits = formatSpan(range, (value) => format(value, 2));
  if (!qualitySd) return inUnits;
  const inSds = formatSpan(range, (value) => format(value / qualitySd, 2));
  return inSds === inUnits ? `${inSds} SD` : `${inUnits} (${inSds} SD)`;
}

/** What meeting γ would do to quality, as a clause that starts in lower case. */
export function formatEffect(
  { effect, gamma, qualitySd, baseline, observed }: Told,
  adverse: boolean,
): string {
  const { verdict, range, interval } = effect;
  const subject = `the mean quality of those ${formatFavoured(adverse)}`;
  const meeting = `meeting ${formatGamma(gamma)}`;

  const against =
    baseline === "oblivious" && observed?.explained !== false ? "" : `, against ${formatBaseline(baseline)}`;
  if (verdict === "none") return `${meeting} is predicted not to change ${subject}${against}`;
  if (verdict === "uncertain") {
    const within = formatQuality(interval ?? range, qualitySd);
    return `the data cannot tell whether ${meeting} would improve or worsen ${subject}${against}: the gain could be ${within}`;
  }
  const size = ([low, high]: Range): Range => (verdict === "gain" ? [low, high] : [0 - high, 0 - low]);
  const margin = interval
    ? `, with a 95% interval of ${formatSpan(size(interval), (end) => formatNumber(end, 2))}`
    : "";
  const change = `${verdict === "gain" ? "improve" : "worsen"} ${subject} by ${formatQuality(size(range), qualitySd, formatNumber)}`;
  return `${meeting} is predicted to ${change}${margin}${against}`;
}

/** The sentence that says what would narrow a prediction, and names its basis in passing. */
export function formatNarrowing({ basis, assumptions: { open, anchor, stated } }: Told): string {
  const toState = [open.spread && "`reliability`", open.gap && "`bias`"].filter(Boolean).join(" and ");
  const source = {
    declared: "`model`",
    quality: "known quality",
    ratings: "repeated ratings",
    assumed: stated === "used" ? "scores and `model`" : "scores alone",
  }[basis];
  const remedy = toState
    ? `add a \`quality\` column${open.spread ? " or repeated `ratings`" : ""}, or state ${toState} in \`model\``
    : "add more people";
  return `This is from ${source}${anchor ? `, assuming a reliability of ${anchor.reliability}` : ""}; to narrow it, ${remedy}.`;
}

/** The sentence that names a prediction's basis and assumptions. */
export function formatBasis({ basis, assumptions }: Told): string {
  const { anchor, stated, partialQuality } = assumptions;
  if (basis === "declared") return "The prediction rests on the declared `model`, in a very large pool.";
  const withModel = stated === "used" ? " and `model`" : "";
  const known = partialQuality && formatPeople(partialQuality.people);
  const source = {
    quality: known
      ? `a straight line from score to quality in the ${known} whose quality is known${partialQuality.onlySelected ? ", all of them selected" : ""}, extended to everyone`
      : "a straight line from score to quality in each group",
    ratings: `how well repeated ratings agree${withModel}`,
    assumed: `the scores${withModel || " alone"}`,
  }[basis];
  const reliability = anchor
    ? ` and a reliability of ${anchor.reliability} for ${anchor.group}, whose scores vary least`
    : "";
  return `The prediction rests on ${source}, and assumes bell-shaped scores${reliability}.`;
}

/** The warning that the model fits badly, if it does. */
export function formatMisfit({ observed }: Told): string | undefined {
  return observed && observed.misfits.length > 0
    ? `The model fits badly: its rate for ${formatList(observed.misfits)} is far from what one cut-off gives on the rows, so read its figures as rough.`
    : undefined;
}

export function lowestRatioOf(rates: Readonly<Record<string, number>>): number {
  return Math.min(...Object.values(rates)) / Math.max(...Object.values(rates));
}
