import type { Impact, Report, Stratum } from "../../audit/report.js";
import { formatCount, formatCounted, formatP, formatRange, formatRatio } from "../../format/numbers.js";
import { formatGamma, formatList } from "../../format/words.js";
import { about, favouredBy, figure, rateCells, ratioCell } from "../cells.js";
import type { Section } from "../section.js";

/** The gap once like is compared with like, and each stratum's own rates. */
export function strataSections(report: Report): Section[] {
  return report.impact.flatMap((table) =>
    table.strata?.length ? [...pooled(table), each(table, table.strata, report)] : [],
  );
}

function pooled(table: Impact): Section[] {
  const groups = table.groups.flatMap(({ name, stratified }) => (stratified ? { name, ...stratified } : []));
  if (groups.length === 0) return [];
  const named = (keep: (group: (typeof groups)[number]) => boolean) =>
    formatList(groups.filter(keep).map(({ name }) => name));
  const behind = named(({ p, excess }) => significant(p) && excess < 0);
  const ahead = named(({ p, excess }) => significant(p) && excess > 0);
  const uneven = named(({ homogeneityP }) => significant(homogeneityP));
  const odds = [behind && `lower for ${behind}`, ahead && `higher for ${ahead}`]
    .filter(Boolean)
    .join(" and ");
  const gap = odds
    ? `Within strata, the odds are ${odds} than for ${table.reference} (p < 0.05).`
    : `Within strata, chance could explain ${groups.length > 1 ? "each" : "the"} gap to ${table.reference}.`;
  return [
    {
      ...about("stratified", table),
      title: "The gap within strata",
      topic: "rates",
      main: true,
      reading: groups.every(({ p }) => p === null)
        ? "The groups cannot be compared within these strata."
        : `${gap}${uneven && ` The gap for ${uneven} differs from one stratum to another.`}`,
      notes: [
        "The odds ratio and its p are Mantel and Haenszel's; 1 is no gap. The last column is the Breslow-Day test of whether the gap is the same in every stratum.",
        ...new Set(groups.flatMap(({ reason }) => reason ?? [])),
      ],
      table: {
        columns: ["Group", "Odds ratio", "95% interval", "p", "Same gap, p"],
        rows: groups.map(({ name, oddsRatio, interval, p, homogeneityP }) => [
          name,
          figure(oddsRatio, formatRatio),
          formatRange(interval, formatRatio),
          figure(p, formatP),
          figure(homogeneityP, formatP),
        ]),
      },
    },
  ];
}

function significant(p: number | null): boolean {
  return p !== null && p < 0.05;
}

function each(table: Impact, strata: readonly Stratum[], report: Report): Section {
  const { gamma } = report;
  const short = strata.filter(({ groups }) => groups.some(({ below }) => below)).map(({ name }) => name);
  // A ratio far above 1 puts the reference itself below the line.
  const reversed = strata
    .filter(({ groups }) => groups.some(({ ratio }) => ratio !== null && ratio * gamma > 1 + 1e-9))
    .map(({ name }) => name);
  const reversal =
    reversed.length > 0
      ? ` The rate for ${table.reference} is itself below ${formatGamma(gamma)} of another group's in ${formatList(reversed)}.`
      : "";
  const all = formatCounted(strata.length, "stratum", "strata");
  const favoured = favouredBy(table.decision, report);
  const cells = strata.flatMap(({ name, groups }) =>
    groups.filter(({ count }) => count > 0).map((group) => ({ stratum: name, group })),
  );
  return {
    ...about("strata", table),
    title: "Rates in each stratum",
    topic: "rates",
    reading:
      short.length === 0
        ? `Over ${all}, no ratio is below ${formatGamma(gamma)}.${reversal}`
        : `A group is below ${formatGamma(gamma)} in ${formatCount(short.length)} of ${all}: ${formatList(short)}.${reversal}`,
    notes: [
      ...(table.reference === null ? [] : [`Ratios are to ${table.reference} in the same stratum.`]),
      "Small strata often fall below the line by chance.",
    ],
    chart: {
      kind: "bars",
      x: { label: favoured, format: "percent", min: 0 },
      bars: cells.map(({ stratum, group }) => ({
        category: stratum,
        series: group.name,
        tone: { group: group.name },
        value: group.rate,
        flagged: group.below,
      })),
    },
    table: {
      columns: ["Stratum", "Group", "People", favoured, "Rate", "Ratio"],
      rows: cells.map(({ stratum, group }) => [
        stratum,
        group.name,
        ...rateCells(group),
        ratioCell(group, gamma),
      ]),
    },
  };
}
