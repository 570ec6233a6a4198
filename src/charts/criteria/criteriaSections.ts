import type { Criteria, GroupCriteria, Impossibility, Measure } from "../../audit/criteria/types.js";
import type { Report } from "../../audit/report.js";
import { formatCount, formatPercent, formatRange, formatRatio, missing } from "../../format/numbers.js";
import { formatPointChange, formatPoints } from "../../format/points.js";
import { formatList } from "../../format/words.js";
import { about, figure } from "../cells.js";
import { scoreSections } from "./scoreSections.js";
import { weakerNote } from "./weakerNote.js";
import { decisionLabel } from "../headings.js";
import type { Section } from "../section.js";

/** Each decision against the true outcome: the three criteria, and what the base rates leave possible. */
export function criteriaSections(report: Report): Section[] {
  return report.criteria.flatMap((table) => [
    overview(table, report),
    ...gaps(table),
    confusion(table),
    ...(table.impossibility ? [conflict(table, table.impossibility)] : []),
    ...scoreSections(table),
  ]);
}

const labels: Record<Measure, string> = {
  rate: "Share picked",
  baseRate: "Base rate",
  tpr: "True positive rate",
  fpr: "False positive rate",
  ppv: "Positive predictive value",
  npv: "Negative predictive value",
};

const criteria = [
  { name: "Shares picked (independence)", measures: ["rate"] },
  { name: "Error rates (separation)", measures: ["tpr", "fpr"] },
  { name: "Predictive values (sufficiency)", measures: ["ppv", "npv"] },
] as const;

const drawn = ["tpr", "fpr", "ppv", "npv"] as const;

function overview(table: Criteria, report: Report): Section {
  const { groups } = table;
  const scored = groups.some(({ auc }) => auc !== null);
  const shown = (["baseRate", "rate", ...drawn] as const).filter((measure) =>
    groups.some((group) => group[measure] !== null),
  );
  const bars = drawn.flatMap((measure) =>
    groups.flatMap(({ name, intervals, [measure]: value }) =>
      value === null
        ? []
        : {
            category: labels[measure],
            series: name,
            tone: { group: name },
            value,
            interval: intervals[measure],
          },
    ),
  );
  return {
    ...about("criteria", table),
    title: "Error rates and predictive values",
    topic: "criteria",
    main: !table.crossed,
    reading: overviewReading(table),
    notes: [
      ...weakerNote(table.weakerSelection, "outcome"),
      ...labelNotes(table, report),
      ...reasons(groups),
      ...(table.scoreReason ? [table.scoreReason] : []),
    ],
    chart:
      bars.length > 0
        ? { kind: "bars", x: { label: "Rate, with 95% interval", format: "percent", min: 0, max: 1 }, bars }
        : undefined,
    table: {
      columns: [
        "Group",
        ...shown.map((measure) => (measure.length === 3 ? measure.toUpperCase() : labels[measure])),
        ...(scored ? ["AUC"] : []),
      ],
      rows: groups.map((group) => [
        group.name,
        ...shown.map((measure) => figure(group[measure], formatPercent)),
        ...(scored ? [figure(group.auc, formatRatio)] : []),
      ]),
    },
  };
}

function overviewReading({ groups, reference }: Criteria): string {
  const compared = drawn.filter((measure) => groups.some(({ gaps }) => gaps[measure]));
  const differing = compared.filter((measure) => groups.some((group) => differs(group, measure)));
  const names = (measures: readonly Measure[]) =>
    formatList(measures.map((measure) => labels[measure].toLowerCase()));
  if (compared.length === 0) return "No two groups have the known outcomes that a comparison needs.";
  return differing.length > 0
    ? `Against ${reference}, there is a gap beyond chance in the ${names(differing)}.`
    : `Against ${reference}, chance could explain each gap in the ${names(compared)}. That does not show that there is none.`;
}

function differs({ gaps }: GroupCriteria, measure: Measure): boolean {
  return (gaps[measure]?.p ?? 1) < 0.05;
}

function labelNotes(
  { known: { picked, rest }, selective, uneven, inverted, groups }: Criteria,
  report: Report,
): string[] {
  const of = ({ people, outcomes }: typeof picked) =>
    `${formatCount(outcomes)} of the ${formatCount(people)}`;
  const passedOverAllFail =
    rest.outcomes >= 30 && groups.every(({ confusion }) => confusion.falseNegatives === 0);
  return [
    "TPR and FPR are the shares picked of those with and without the outcome. PPV is the share of the picked who have it, and NPV the share of the rest who do not.",
    picked.outcomes + rest.outcomes < picked.people + rest.people &&
      `The outcome is known for ${of(picked)} picked and ${of(rest)} others.`,
    selective &&
      `It is known only for those ${selective.known === "picked" ? "picked" : "not picked"} by ${decisionLabel(selective.decision, report)}, so a figure that needs anyone else is left blank.`,
    uneven &&
      !selective &&
      "It is known far more often on one side, which distorts base rates, TPR, FPR and AUC.",
    inverted &&
      "Those picked have the outcome less often than the rest. If it records failure, a higher TPR or PPV is the worse one.",
    passedOverAllFail &&
      "Nobody who was passed over has the outcome. If theirs was never observed, leave it blank.",
  ].flatMap((note) => note || []);
}

function reasons(groups: readonly GroupCriteria[]): string[] {
  const scored = groups.some(({ auc }) => auc !== null);
  const lacking = groups.filter(
    (group) => drawn.some((measure) => group[measure] === null) || (scored && group.auc === null),
  );
  return [...new Set(lacking.map(({ reason }) => reason))].slice(0, 4).map((reason) => {
    const names = lacking.filter((group) => group.reason === reason).map(({ name }) => name);
    return `${formatList(names)}: ${reason}`;
  });
}

function gaps(table: Criteria): Section[] {
  const { groups, reference } = table;
  const rows = criteria.flatMap(({ measures }) =>
    measures.flatMap((measure) =>
      groups.flatMap((group) => {
        const gap = group.gaps[measure];
        if (!gap) return [];
        return [
          [
            `${labels[measure]}: ${group.name}`,
            {
              text: formatPointChange(gap.difference),
              value: gap.difference,
              flagged: differs(group, measure),
            },
            formatRange(gap.differenceInterval, formatPointChange),
            figure(gap.ratio, formatRatio),
            formatRange(gap.ratioInterval, formatRatio),
          ],
        ];
      }),
    ),
  );
  const verdicts = criteria.map(({ name, measures }) => {
    const apart = groups.filter((group) => measures.some((measure) => differs(group, measure)));
    const isTested = groups.some(({ gaps }) => measures.some((measure) => gaps[measure]));
    const words =
      apart.length > 0
        ? `differ for ${formatList(
            apart.map((group) => group.name),
            3,
          )}`
        : "differ by no more than chance could explain";
    return `${name} ${isTested ? words : "cannot be estimated"}.`;
  });
  if (rows.length === 0) return [];
  return [
    {
      ...about("criteriaGaps", table),
      title: "Independence, separation and sufficiency",
      topic: "criteria",
      reading: verdicts.join(" "),
      notes: [
        "Independence asks for equal shares picked. Separation asks for equal true positive rates (equal opportunity), and with them equal false positive rates (equalised odds). Sufficiency asks for equal predictive values.",
        `Each group is compared with ${reference}, in percentage points and as a ratio. One 95% interval in twenty excludes 0 by chance alone.`,
      ],
      table: { columns: ["Measure and group", "Difference", "Difference, 95%", "Ratio", "Ratio, 95%"], rows },
    },
  ];
}

function confusion(table: Criteria): Section {
  const keys = ["truePositives", "falsePositives", "falseNegatives", "trueNegatives"] as const;
  const [hits, wrongly, missed, rightly] = keys.map((key) =>
    formatCount(table.groups.reduce((total, group) => total + group.confusion[key], 0)),
  );
  return {
    ...about("confusion", table),
    title: "Confusion table",
    topic: "criteria",
    reading: `Of those picked, ${hits} have the outcome and ${wrongly} do not. Of the rest, ${missed} have it and ${rightly} do not.`,
    table: {
      columns: [
        "Group",
        "Picked, outcome yes",
        "Picked, outcome no",
        "Not picked, yes",
        "Not picked, no",
        "Outcome unknown",
      ],
      rows: table.groups.map(({ name, count, confusion }) => {
        const known = keys.map((key) => confusion[key]);
        const unknown = Math.max(0, Number(known.reduce((left, people) => left - people, count).toFixed(6)));
        return [name, ...[...known, unknown].map((people) => figure(people, formatCount))];
      }),
    },
  };
}

function conflict(table: Criteria, impossibility: Impossibility): Section {
  const { group, baseRateGap, imperfect, underIndependence, underSeparation, underSufficiency } =
    impossibility;
  const columns = ["rate", ...drawn] as const;
  const today = table.groups.find(({ name }) => name === group)?.gaps ?? {};
  const row = (name: string, gapIn: (measure: (typeof columns)[number]) => number | null | undefined) => [
    name,
    ...columns.map((measure) => figure(gapIn(measure) ?? null, formatPointChange)),
  ];
  return {
    ...about("conflict", table),
    title: "Which criteria can hold together",
    topic: "criteria",
    reading: `The base rate for ${group} is ${formatPoints(Math.abs(baseRateGap))} points ${baseRateGap > 0 ? "above" : "below"} that for ${table.reference}. ${
      imperfect
        ? "A decision that is better than chance but makes mistakes can then meet at most one of independence, separation and sufficiency."
        : "This decision makes no mistakes, so it meets separation and sufficiency, but cannot meet independence too."
    }`,
    notes: [
      `Under independence, one of the two predictive values must differ by at least ${formatPoints(underIndependence.predictiveValues)} points. At today's accuracy, one of the two error rates must differ by at least ${formatPoints(underIndependence.errorRates)}.`,
      `The table gives ${group} less ${table.reference}, in percentage points, with both held at their pooled error rates or predictive values.`,
      ...(underSufficiency.rate === null
        ? [`${missing} marks a gap that does not exist: no decision gives both groups those values.`]
        : []),
    ],
    table: {
      columns: ["If this held", "Share picked", "TPR", "FPR", "PPV", "NPV"],
      rows: [
        row("As today", (measure) => today[measure]?.difference),
        row("Separation", (measure) => ({ tpr: 0, fpr: 0, ...underSeparation })[measure]),
        row("Sufficiency", (measure) => ({ ppv: 0, npv: 0, ...underSufficiency })[measure]),
      ],
    },
  };
}
