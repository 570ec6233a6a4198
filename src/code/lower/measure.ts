import type { Conditions } from "../../config/schema.js";
import type { Population, Span, Statistic } from "../pipeline.js";
import { conditionsOf, conjunction } from "./conditions.js";
import { refuse, type Context } from "./context.js";
import { alternativesOf } from "./logic.js";

/** Weights by column. */
export type Formula = readonly (readonly [string, number])[];

const facts = new WeakMap<Float64Array, Map<string, number>>();

/** How many rows a population holds. */
export function sizeOf(context: Context, over: Population, at: Span): number {
  const rows = context.data.rows(conditionsFor(context, over, at));
  let count = 0;
  for (let row = 0; row < rows.length; row++) count += rows[row];
  return count;
}

/** A figure from the scores of a population, without blanks. `key` must name all that `compute` depends on. */
export function measured(
  context: Context,
  { formula, over, at }: { formula: Formula; over: Population; at: Span },
  key: unknown,
  compute: (scores: Float64Array) => number,
): number {
  const where = conditionsFor(context, over, at);
  return fact(context, formula, [key, where], (all) => {
    const rows = context.data.rows(where);
    return compute(all.filter((score, row) => rows[row] === 1 && !Number.isNaN(score)));
  });
}

export function statisticOf(name: Statistic, scores: Float64Array): number {
  if (name === "min" || name === "max")
    return scores.reduce((best, score) => Math[name](best, score), scores[0]);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0);
  return name === "mean" ? mean : Math.sqrt(squares / (scores.length - Number(name === "sampleSd")));
}

/** Whether no score has more than this many decimals, so that rounding it changes nothing. */
export function isExactTo(context: Context, formula: Formula, offset: number, digits: number): boolean {
  const isExact = (score: number) => {
    const scaled = (score + offset) * 10 ** digits;
    return !(Math.abs(scaled - Math.round(scaled)) > 1e-7);
  };
  return fact(context, formula, ["exact", offset, digits], (scores) => Number(scores.every(isExact))) === 1;
}

export function isPositive(context: Context, formula: Formula, offset: number): boolean {
  return (
    fact(context, formula, ["positive", offset], (scores) =>
      Number(!scores.some((score) => score + offset <= 0)),
    ) === 1
  );
}

export function isOneOrZero(context: Context, column: string): boolean {
  const isOther = (value: number) => value !== 0 && value !== 1 && !Number.isNaN(value);
  return fact(context, [[column, 1]], ["binary"], (values) => Number(values.some(isOther))) === 0;
}

/** Whether the scores only sort the rows into a few large classes. */
export function isCoarse(context: Context, formula: Formula): boolean {
  const hasFew = (scores: Float64Array) => {
    const distinct = new Set<number>();
    return scores.every((score) => distinct.add(score).size <= 5) && scores.length >= 10 * distinct.size;
  };
  return fact(context, formula, ["coarse"], (scores) => Number(scores.length > 0 && hasFew(scores))) === 1;
}

export function hasNumbers({ data }: Context, column: string): boolean {
  const values = data.numbers(column);
  return values.length === 0 || !values.every(Number.isNaN);
}

/** Whether a column lacks a number, or a column of text lacks a value, in any row that has got this far. */
export function hasBlanks(context: Context, column: string): boolean {
  const formula: Formula = [[column, 1]];
  if (!hasNumbers(context, column)) {
    const isBlank = () => Number(anyReaches(context, { [column]: { blank: true } }));
    return fact(context, formula, ["blank text", context.known], isBlank) === 1;
  }
  if (fact(context, formula, ["blanks"], (scores) => Number(scores.some(Number.isNaN))) === 0) return false;
  const reaches = (scores: Float64Array) => {
    const rows = context.data.rows(context.known);
    return Number(scores.some((score, row) => rows[row] === 1 && Number.isNaN(score)));
  };
  return fact(context, formula, ["blanks", context.known], reaches) === 1;
}

/** Whether any row that has got this far meets the conditions. */
export function anyReaches({ data, known }: Context, conditions: Conditions): boolean {
  const rows = data.rows(conditions);
  return rows.includes(1) && data.rows(known).some((meets, row) => meets && rows[row]);
}

/** One pass over the rows, kept for as long as the data is: it is asked for again at every keystroke. */
export function fact(
  context: Context,
  formula: Formula,
  key: unknown,
  compute: (scores: Float64Array) => number,
): number {
  const columns = formula.map(([name]) => context.data.numbers(name));
  const kept = facts.get(columns[0]) ?? new Map<string, number>();
  const text = JSON.stringify([formula, key]);
  const known = kept.get(text);
  if (known !== undefined) return known;
  const value = compute(scoresOf(context, formula));
  if (context.data.isComplete())
    facts.set(columns[0], kept.size < 200 ? kept.set(text, value) : new Map([[text, value]]));
  return value;
}

export function scoresOf({ data }: Context, formula: Formula): Float64Array {
  const columns = formula.map(([name]) => data.numbers(name));
  return formula.length === 1 && formula[0][1] === 1
    ? columns[0]
    : columns[0].map((_, row) =>
        formula.reduce((sum, [, weight], index) => sum + weight * columns[index][row], 0),
      );
}

function conditionsFor(context: Context, { source, steps, within }: Population, at: Span): Conditions {
  if (source !== context.selection.source) refuse(context, at, "which is taken from other data");
  if (within.length > 0) refuse(context, at, "which differs from group to group");
  const clauses = steps.flatMap((step) =>
    step.kind === "filter"
      ? conjunction(context, alternativesOf(context, step.test), step.at)
      : refuse(context, at, "which depends on an earlier ranking"),
  );
  return conditionsOf(context, clauses);
}
