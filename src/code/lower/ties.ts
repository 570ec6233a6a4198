import type { Key, Population, Span, Term } from "../pipeline.js";
import { allOf, partsOf, same } from "../terms.js";
import { namesBookkeeping, namesScore } from "../words.js";
import { columnTest, conditionsOf, conjunction, factored } from "./conditions.js";
import { columnName, plain, Refusal, refuse, type Context } from "./context.js";
import { formulaOf, linearOf } from "./linear.js";
import { alternativesOf } from "./logic.js";
import { fact, hasNumbers, isCoarse, scoresOf } from "./measure.js";

/** Where a ranking is cut. */
export interface Border {
  readonly over: Population;
  /** How many of a group of this size come before the cut, if nobody is tied. */
  readonly before: (size: number) => number;
  /** People tied on every key have one rank. If that is `dense`, they also take up only one place. */
  readonly shared?: "rank" | "dense";
  readonly at: Span;
}

/** The keys that order the rows within a group. */
export function keysOf({ order, within }: Population): Key[] {
  return order.filter(({ term }) => !within.some((group) => same(group, term)));
}

/** A config ranks by the first key alone, and shares the places among those tied on it. Refuses where that misleads. */
export function checkLaterKeys(context: Context, border: Border): void {
  const { over, shared, at } = border;
  const [first, ...later] = keysOf(over);
  if (later.length === 0) return;
  const isMerit = (term: Term) =>
    (term.kind === "column" || term.kind === "named") &&
    namesScore(term.name ?? "") &&
    !namesBookkeeping(term.name ?? "");
  if (
    partsOf(later.map(({ term }) => term)).some(isMerit) &&
    isCoarse(context, formulaOf(context, linearOf(context, first.term), at)) &&
    meetsTie(context, { ...border, shared: undefined }, [first])
  )
    refuse(context, at, "which sorts people into a few classes first, and by a score only within each");
  if (shared && meetsTie(context, border, [first, ...later]))
    refuse(context, at, "as people who tie on all of its sort keys may change how many it takes");
}

/** Whether, in any group, people who tie on all these keys may lie across the cut, or before a dense one. */
function meetsTie(context: Context, { over, before, shared, at }: Border, keys: readonly Key[]): boolean {
  const { data, known } = context;
  const [first, ...later] = keys.map((key) => valuesOf(context, key));
  if (!first) return true;
  const group = over.within.map((term) => plain(context, term)).find((term) => term.kind === "column");
  const within = group && columnName(context, group);
  // After an earlier ranking, or a filter that is no test of columns, the cut could be anywhere.
  const isPlaced = over.steps.every((step) => {
    if (step.kind !== "filter") return false;
    const { shared: clauses, rest } = factored(alternativesOf(context, step.test));
    return rest.length === 0 && clauses.every(columnTest);
  });
  const formula = formulaOf(context, linearOf(context, keys[0].term), at);
  const key = [first.key, later.map((each) => each?.key), known, within, isPlaced, shared, before(1e9)];
  const compute = () => {
    const scores = first.read();
    const others = later.flatMap((each) => (each ? [each.read()] : []));
    const [reaches, codes] = [data.rows(known), within === undefined ? undefined : data.codes(within)];
    if (!data.isComplete()) return 0;
    const groups = new Map<number | undefined, number[]>();
    for (const [row, score] of scores.entries()) {
      if (!reaches[row] || Number.isNaN(score)) continue;
      const rows = groups.get(codes?.[row]) ?? [];
      groups.set(codes?.[row], rows);
      rows.push(row);
    }
    const compare = (a: number, b: number) =>
      others.reduce((sign, values) => sign || order(values[a], values[b]), order(scores[a], scores[b]));
    const hasTie = (rows: readonly number[]) => {
      const sorted = Float64Array.from(rows, (row) => scores[row]).sort();
      const cut = before(rows.length);
      const isDense = shared === "dense";
      if (isPlaced && !isDense && (cut < 1 || cut >= rows.length || order(sorted[cut - 1], sorted[cut])))
        return false;
      const last = sorted[Math.min(cut, rows.length - 1)];
      const near = rows
        .filter((row) => !isPlaced || (isDense ? order(scores[row], last) <= 0 : !order(scores[row], last)))
        .sort(compare);
      const isTied = (place: number) => place > 0 && compare(near[place - 1], near[place]) === 0;
      // A key that cannot be read, or a blank in one, leaves the order of these rows open.
      const isOrdered =
        others.length === later.length &&
        !others.some((values) => near.some((row) => Number.isNaN(values[row])));
      if (isPlaced && isOrdered && !isDense)
        return isTied(cut - sorted.findIndex((score) => !order(score, last)));
      return near.some((_, place) => isTied(place) && (place <= cut || !isPlaced || !isOrdered));
    };
    return Number([...groups.values()].some(hasTie));
  };
  return fact(context, formula, key, compute) === 1;
}

/** Ascending, without floating-point dust, and with blanks tied at the end. */
function order(left: number, right: number): number {
  const gap = left - right;
  if (Number.isNaN(gap)) return Number(Number.isNaN(left)) - Number(Number.isNaN(right));
  return Math.abs(gap) < 1e-9 ? 0 : gap;
}

/** A sort key as a number for each row, lowest first, and all that those depend on. Nothing if it is not followed. */
function valuesOf(
  context: Context,
  { term, descending }: Key,
): { key: unknown; read: () => Float64Array } | undefined {
  const { data } = context;
  const sign = descending ? -1 : 1;
  // What a later key asks of blanks does not bear on the config.
  const aside: Context = { ...context, complete: [], linears: new Map() };
  try {
    const inner = plain(context, term);
    const column = inner.kind === "column" ? columnName(context, inner) : undefined;
    if (column !== undefined && !hasNumbers(context, column)) {
      const read = () => {
        const cells = data.spellings(column);
        const places = new Map(
          cells.toSorted().map((cell, place) => [cell, data.isBlank(cell) ? NaN : place]),
        );
        return Float64Array.from(data.codes(column), (code) => sign * (places.get(cells[code]) ?? NaN));
      };
      return { key: [column, sign], read };
    }
    const linear = linearOf(aside, term);
    const formula = formulaOf(aside, linear, term.at);
    const bonus = linear.bonus.map(({ tests, points, at }) => ({
      where: conditionsOf(aside, conjunction(aside, alternativesOf(aside, allOf(tests, at)), at)),
      points: points.value,
    }));
    const read = () => {
      const added = bonus.map(({ where, points }) => ({ rows: data.rows(where), points }));
      return scoresOf(context, formula).map(
        (score, row) => sign * added.reduce((sum, { rows, points }) => sum + rows[row] * points, score),
      );
    };
    return { key: [formula, bonus, sign], read };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
