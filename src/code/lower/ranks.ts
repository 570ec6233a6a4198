import type { Cut } from "../../config/schema.js";
import type { Population, RankMethod, Span, Term, TermOf } from "../pipeline.js";
import { partsOf, same, sameRows } from "../terms.js";
import { plain, Refusal, refuse, type Context } from "./context.js";
import { clean, scoreOf, type Cutoff, type Side } from "./cuts.js";
import { amountOf, linearOf, requireComplete } from "./linear.js";
import { measured } from "./measure.js";
import { amount, type Amount, type Linear } from "./sums.js";
import { checkLaterKeys, keysOf } from "./ties.js";

const tiesOf: Record<RankMethod, Cut["ties"]> = {
  ordinal: undefined,
  min: "all",
  max: "none",
  average: "average",
  dense: "all",
};

/** The first places of a population's order. */
export function topCutoff(
  context: Context,
  over: Population,
  { count, ties }: { count: Term; ties?: Cut["ties"] },
  at: Span,
): Cutoff {
  const { linear, cutoff } = ranking(context, over, ties, at);
  const share = shareOf(context, count, over);
  // The code counts rows without a score, and a budget does not.
  if (share) requireComplete(context, linear, count.at);
  const cut: Cutoff = share
    ? { ...cutoff, key: "budget", value: share }
    : { ...cutoff, key: "top", value: places(context, amountOf(context, count), count.at) };
  checkLaterKeys(context, { over, before: (size) => taken(cut, size), shared: ties && "rank", at });
  return cut;
}

function taken({ key, value: { value } }: Cutoff, size: number): number {
  return key === "top" ? value : Math.floor(value * size + 1e-9);
}

/** A rank compared with a number: `margin` is the rank less its bound. */
export function rankCutoff(
  context: Context,
  term: TermOf<"rank" | "position">,
  margin: Linear,
  side: Side,
  at: Span,
): Cutoff {
  const cutoff = boundedRank(context, term, margin, side, at);
  const method = term.kind === "rank" ? term.method : "ordinal";
  const takesFirst = side.higher !== (margin.weights.get(term)?.value ?? 1) > 0;
  checkLaterKeys(context, {
    over: term.over,
    before: (size) => (takesFirst ? taken(cutoff, size) : size - taken(cutoff, size)),
    shared: method === "ordinal" ? undefined : method === "dense" ? method : "rank",
    at,
  });
  return cutoff;
}

function boundedRank(
  context: Context,
  term: TermOf<"rank" | "position">,
  margin: Linear,
  side: Side,
  at: Span,
): Cutoff {
  if (margin.weights.size > 1 || margin.bonus.length > 0)
    refuse(context, at, "where the number of places differs from row to row");
  const weight = margin.weights.get(term)?.value ?? 1;
  const rank: TermOf<"rank"> = term.kind === "rank" ? term : { ...term, kind: "rank", method: "ordinal" };
  const { scale, tiles, over } = rank;
  const method = keysOf(over).length > 1 ? "ordinal" : rank.method;
  const limit = clean(
    amount(-margin.offset.value / weight + Number(term.kind === "position"), margin.offset),
  );
  const { linear, cutoff } = ranking(context, over, tiesOf[method], at);
  const takesFirst = side.higher !== weight > 0;
  const count = side.strict ? Math.ceil(limit.value) - 1 : Math.floor(limit.value);
  const isShare = !side.strict && limit.value > 0 && limit.value <= 1;
  if (takesFirst && !tiles && (method !== "dense" || (count === 1 && !scale))) {
    if (!scale && (method !== "average" || count === limit.value))
      return { ...cutoff, key: "top", value: places(context, amount(count, limit), at) };
    if (scale === "share" && isShare && method !== "average")
      return { ...cutoff, key: "budget", value: limit };
    if (scale === "percent" && isShare && method === "min") {
      const { better } = cutoff.options;
      const value = better ? limit : clean(amount(1 - limit.value, limit));
      return {
        ...cutoff,
        key: "quantile",
        value,
        options: { better, interpolation: better ? "lower" : "higher" },
      };
    }
  }
  // No setting says the rest, but each takes a run of the order, whose length the data tells.
  if (linear.bonus.length > 0) refuse(context, at);
  const descending = cutoff.options.better === undefined;
  const passes = (value: number) =>
    Math.abs(value - limit.value) < 1e-12 ? !side.strict : value < limit.value === takesFirst;
  const formula = [...cutoff.score].map(
    ([column, { value }]) => [column, descending ? -value : value] as const,
  );
  const passing = measured(
    context,
    { formula, over, at: rank.at },
    [method, scale, tiles, limit.value, side, takesFirst],
    (scores) => countPassing(scores.sort(), { ...rank, method }, passes),
  );
  if (!takesFirst) requireComplete(context, linear, at);
  const better = takesFirst === descending ? undefined : "lower";
  return { ...cutoff, key: "top", value: places(context, amount(passing, limit), at), options: { better } };
}

function countPassing(
  sorted: Float64Array,
  { method, scale, tiles }: TermOf<"rank">,
  passes: (rank: number) => boolean,
): number {
  const size = sorted.length;
  const isNew = (place: number) => method === "ordinal" || !(sorted[place] - sorted[place - 1] < 1e-9);
  const distinct = sorted.reduce((count, _, place) => count + Number(isNew(place)), 0);
  let passing = 0;
  for (let [first, last, dense] = [1, 1, 1]; first <= size; first = ++last, dense++) {
    while (last < size && !isNew(last)) last++;
    const rank = { ordinal: first, min: first, max: last, average: (first + last) / 2, dense }[method];
    const share =
      scale === "percent" ? (rank - 1) / (size - 1) : rank / (method === "dense" ? distinct : size);
    if (passes(tiles ? tileOf(rank, size, tiles) : scale ? share : rank)) passing += last - first + 1;
  }
  return passing;
}

/** SQL's NTILE, whose first tiles take the rows that are left over. */
function tileOf(rank: number, size: number, tiles: number): number {
  const [each, over] = [Math.floor(size / tiles), size % tiles];
  const inLarger = over * (each + 1);
  return rank <= inLarger ? Math.ceil(rank / (each + 1)) : over + Math.ceil((rank - inLarger) / each);
}

/** `rank <= 0.1 * rows`, which is a budget even where the rows differ from group to group. */
export function rankBudget(
  context: Context,
  subject: Term,
  bound: Term,
  side: Side,
  at: Span,
): Cutoff | undefined {
  const rank = plain(context, subject);
  if (rank.kind !== "rank" || rank.scale || rank.tiles || side.higher || side.strict) return undefined;
  const isExact =
    rank.method === "average" ? plain(context, bound).kind === "round" : rank.method !== "dense";
  return isExact && shareOf(context, bound, rank.over)
    ? topCutoff(context, rank.over, { count: bound, ties: tiesOf[rank.method] }, at)
    : undefined;
}

function ranking(context: Context, over: Population, ties: Cut["ties"], at: Span) {
  const [key, ...later] = keysOf(over);
  if (!key) throw new Refusal("places in rows that are not in order of a score", at);
  const linear = linearOf(context, key.term);
  if (key.blanks !== "last") requireComplete(context, linear, key.term.at);
  const { better, parts } = scoreOf(context, linear, key.descending, at);
  return {
    linear,
    cutoff: { ...parts, options: { better, ties: later.length > 0 ? undefined : ties }, over },
  };
}

function places(context: Context, count: Amount, at: Span): Amount {
  return Number.isInteger(count.value) && count.value >= 1
    ? count
    : refuse(context, at, "which is not a whole number of places above 0");
}

/** The budget that a count such as `int(0.1 * len(pool))` stands for. */
function shareOf(context: Context, count: Term, over: Population): Amount | undefined {
  const outer = plain(context, count);
  const isFloor = outer.kind === "round" && /^(floor|trunc)$/.test(outer.how) && outer.digits === 0;
  const product = isFloor ? outer.of[0] : count;
  const parts = partsOf([product]);
  const isOwnSize = (part: Term) =>
    part.kind === "size" && sameRows(part.over, over) && same(part.over.within, over.within);
  if (!parts.some(isOwnSize)) return undefined;
  if (!parts.every((part) => isOwnSize(part) || /^(constant|named|arithmetic)$/.test(part.kind)))
    return undefined;
  const given = (size: number) => amountOf({ ...context, size, linears: new Map() }, product);
  const share = clean(given(1));
  if (
    given(0).value !== 0 ||
    !(share.value > 0 && share.value <= 1) ||
    Math.abs(given(2).value - 2 * share.value) > 1e-12
  )
    return undefined;
  // In floating point 0.29 × 100 is just under 29, and the code then takes 28.
  const isCountable = over.within.length === 0 && over.steps.every(({ kind }) => kind === "filter");
  const exact = isCountable ? amountOf(context, product).value : 0;
  return Math.floor(exact) === Math.floor(exact + 1e-9) ? share : undefined;
}
