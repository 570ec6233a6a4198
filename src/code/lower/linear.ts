import type { Rounding, Span, Term, TermOf } from "../pipeline.js";
import { choice, constant, isTest, not, partsOf, quote } from "../terms.js";
import { columnName, plain, refuse, type Context } from "./context.js";
import { alternativesOf, requireAll } from "./logic.js";
import { hasNumbers, isExactTo, isOneOrZero, measured, sizeOf, statisticOf } from "./measure.js";
import type { Formula } from "./measure.js";
import { amount, difference, fixed, isConstant, scaled, single, sum } from "./sums.js";
import type { Amount, Linear } from "./sums.js";

/** A term as a weighted sum. It is refused if it is none. */
export function linearOf(context: Context, term: Term): Linear {
  const linear = context.linears.get(term) ?? compute(context, term);
  context.linears.set(term, linear);
  return linear;
}

/** The value of a term that must be the same for every row. */
export function amountOf(context: Context, term: Term): Amount {
  const linear = linearOf(context, term);
  if (!isConstant(linear)) refuse(context, term.at, "which is not the same for every row");
  return Number.isFinite(linear.offset.value)
    ? linear.offset
    : refuse(context, term.at, "which is not a number");
}

/** The weights of a sum of columns alone. */
export function formulaOf(context: Context, { weights }: Linear, at: Span): Formula {
  if (weights.size === 0) refuse(context, at, "a score that has no column of numbers in it");
  return [...weights].map(([key, { value }]) =>
    typeof key === "string"
      ? [key, value]
      : refuse(context, at, "which calculates with a rank or a quantile"),
  );
}

/** Notes that the code and the audit agree only if these columns have no blanks. */
export function requireComplete(context: Context, { weights }: Linear, at: Span): void {
  for (const column of weights.keys()) if (typeof column === "string") context.complete.push({ column, at });
}

/** A test, or a column of true and false, as a number. One that a blank makes null is neither 1 nor 0. */
function oneOrZero(context: Context, test: Term): Linear {
  const { at } = test;
  const nullable = (part: Term): readonly Term[] => {
    if (/^(named|not|and|or)$/.test(part.kind)) return part.of.flatMap(nullable);
    return "blanks" in part && part.blanks === "null" ? partsOf(part.of) : [];
  };
  for (const part of test.kind === "column" && !context.selection.nullIsZero ? [test] : nullable(test))
    if (part.kind === "column" && context.data.has(part.name ?? ""))
      context.complete.push({ column: columnName(context, part), at });
  return pointFor(context, test);
}

function pointFor(context: Context, test: Term): Linear {
  const { at } = test;
  return linearOf(context, choice(test, constant(1, at), constant(0, at), at));
}

function compute(context: Context, given: Term): Linear {
  if (given.kind === "named") {
    const inner = linearOf(context, given.of[0]);
    const literals = inner.offset.literals.map((literal) => ({ ...literal, named: true }));
    return isConstant(inner) ? fixed({ ...inner.offset, literals }) : inner;
  }
  const term = plain(context, given);
  if (term !== given) return linearOf(context, term);
  const { at } = term;
  switch (term.kind) {
    case "constant": {
      if (typeof term.value === "string" || term.value === null) refuse(context, at, "which is not a number");
      const isLiteral = term.written && typeof term.value === "number";
      const value = (isLiteral ? context.overrides.get(at.from) : undefined) ?? Number(term.value);
      return fixed({ value, literals: isLiteral ? [{ ...at, value, named: false }] : [] });
    }
    case "column": {
      const column = columnName(context, term);
      if (term.text) refuse(context, at, "which is read as text and not made a number");
      return hasNumbers(context, column) ? single(column) : oneOrZero(context, term);
    }
    case "arithmetic":
      return arithmetic(context, term);
    case "round":
      return rounded(context, term);
    case "twice": {
      const [ours, theirs] = term.of.map((side) => linearOf(context, side));
      const { weights, bonus } = difference(ours, theirs);
      const points = bonus.reduce((total, { points }) => total + points.value, 0);
      return weights.size === 0 && Math.abs(points) < 1e-9 ? ours : refuse(context, at);
    }
    case "choice":
      return chosen(context, term);
    case "covered":
      requireAll(context, term.of[1], at);
      return linearOf(context, term.of[0]);
    case "tidy":
      return linearOf(context, term.of[0]);
    case "size":
      return fixed(amount(context.size ?? sizeOf(context, term.over, at)));
    case "statistic": {
      const inner = linearOf(context, term.of[0]);
      if (inner.bonus.length > 0) refuse(context, at);
      const shift = term.name.endsWith("Sd") ? 0 : inner.offset.value;
      const scores = { formula: formulaOf(context, inner, at), over: term.over, at };
      return fixed(
        amount(measured(context, scores, term.name, (all) => statisticOf(term.name, all)) + shift),
      );
    }
    case "position":
    case "rank":
    case "quantile":
    case "nth":
      return single(term);
    case "complete": {
      const inner = plain(context, term.of[0]);
      const isYesOrNo =
        isTest(inner) ||
        (inner.kind === "column" && !inner.text && !hasNumbers(context, columnName(context, inner)));
      if (isYesOrNo && term.fallback === 0) return pointFor(context, inner);
      requireComplete(context, linearOf(context, term.of[0]), at);
      return linearOf(context, term.of[0]);
    }
    case "and":
    case "or":
      // These give one of their operands, so `a or 5` and `a and points` are no tests.
      for (const side of term.of.slice(Number(term.kind === "and"))) {
        const operand = plain(context, side);
        const isYesOrNo =
          isTest(operand) ||
          (operand.kind === "column" && isOneOrZero(context, columnName(context, operand)));
        if (!isYesOrNo) refuse(context, at);
      }
      return oneOrZero(context, term);
    default:
      return term.kind === "each" ? refuse(context, at) : oneOrZero(context, term);
  }
}

function arithmetic(context: Context, { operator, of, at, integers }: TermOf<"arithmetic">): Linear {
  const [left, right] = of.map((side) => linearOf(context, side));
  const isWhole = (linear: Linear) =>
    linear.weights.size === 0
      ? Number.isInteger(linear.offset.value)
      : isExactTo(context, formulaOf(context, linear, at), linear.offset.value, 0);
  if (operator === "+") return namedFirst(sum(left, right));
  if (operator === "-") return namedFirst(difference(left, right));
  // A weight of 0 drops the column from the sum, but a blank in it still spoils the code's score.
  const isZero = (side: Linear) => isConstant(side) && side.offset.value === 0;
  if (operator === "*" && [left, right].some(isZero))
    requireComplete(context, isZero(left) ? right : left, at);
  if (operator === "*" && isConstant(left)) return namedFirst(scaled(right, left.offset));
  if (!isConstant(right) || (operator === "/" && right.offset.value === 0))
    refuse(context, at, "which is not a weighted sum of columns");
  const result = namedFirst(scaled(left, right.offset, operator));
  if (integers && isWhole(left) && isWhole(right) && !isWhole(result))
    refuse(context, at, "as some databases drop the remainder when they divide whole numbers");
  return result;
}

function namedFirst(linear: Linear): Linear {
  const literals = linear.offset.literals.toSorted((a, b) => Number(b.named) - Number(a.named));
  return { ...linear, offset: { ...linear.offset, literals } };
}

const roundings: Record<Rounding, (value: number) => number> = {
  floor: Math.floor,
  trunc: Math.trunc,
  ceil: Math.ceil,
  halfUp: Math.round,
  either: (value) => (Math.floor(value) === Math.round(value) ? Math.floor(value) : NaN),
  halfEven: (value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)),
};

function rounded(context: Context, { of, how, digits, at }: TermOf<"round">): Linear {
  const inner = linearOf(context, of[0]);
  const { offset, weights, bonus } = inner;
  if (isConstant(inner))
    return fixed({ ...offset, value: roundings[how](offset.value * 10 ** digits) / 10 ** digits });
  const isRank = [...weights].every(
    ([key, { value }]) =>
      typeof key !== "string" && key.kind === "rank" && key.method !== "average" && !key.scale && value === 1,
  );
  const hasWholePoints = bonus.every(({ points }) => Number.isInteger(points.value));
  if (hasWholePoints && (isRank || isExactTo(context, formulaOf(context, inner, at), offset.value, digits)))
    return inner;
  return refuse(context, at, "as rounding changes some of the scores");
}

/** A choice between two sums that differ only in their points. */
function chosen(context: Context, { of: [test, ...sides], at }: TermOf<"choice">): Linear {
  const alternatives = alternativesOf(context, test);
  if (alternatives.length === 0) return linearOf(context, sides[1]);
  if (alternatives.some((clauses) => clauses.length === 0)) return linearOf(context, sides[0]);
  const [yes, no] = sides.map((side) => linearOf(context, side));
  const { weights, offset } = difference(yes, no);
  if (weights.size > 0)
    refuse(context, at, `where ${quote(context.text, test.at)} changes more than a number of points`);
  const under = (own: Linear, other: Linear, condition: Term) =>
    own.bonus
      .filter((bonus) => !other.bonus.includes(bonus))
      .map((bonus) => ({ ...bonus, tests: [condition, ...bonus.tests] }));
  const bonus = [
    ...yes.bonus.filter((each) => no.bonus.includes(each)),
    ...(offset.value === 0 ? [] : [{ tests: [test], points: offset, at }]),
    ...under(yes, no, test),
    ...under(no, yes, not(test, at)),
  ];
  return { ...no, bonus };
}
