import type { Span, Term } from "../pipeline.js";
import { operations } from "../terms.js";

/** A number, and the literals it is worked out from, the likeliest to be changed first. */
export interface Amount {
  readonly value: number;
  readonly literals: readonly Literal[];
}

export interface Literal extends Span {
  readonly value: number;
  readonly named: boolean;
}

export interface Bonus {
  readonly tests: readonly Term[];
  readonly points: Amount;
  readonly at: Span;
}

/** A weighted sum of columns, or of a rank or quantile, with points for those who pass some tests. */
export interface Linear {
  readonly weights: ReadonlyMap<string | Term, Amount>;
  readonly offset: Amount;
  readonly bonus: readonly Bonus[];
}

export function amount(value: number, ...from: readonly Amount[]): Amount {
  return { value, literals: [...new Set(from.flatMap(({ literals }) => literals))] };
}

export function isConstant({ weights, bonus }: Linear): boolean {
  return weights.size === 0 && bonus.length === 0;
}

export function sum(left: Linear, right: Linear): Linear {
  const add = (a: Amount | undefined, b: Amount) => (a ? amount(a.value + b.value, a, b) : b);
  const weights = new Map(left.weights);
  for (const [key, weight] of right.weights) weights.set(key, add(weights.get(key), weight));
  for (const [key, { value }] of weights) if (value === 0) weights.delete(key);
  return { weights, offset: add(left.offset, right.offset), bonus: [...left.bonus, ...right.bonus] };
}

export function scaled(linear: Linear, factor: Amount, operator: "*" | "/" = "*"): Linear {
  const times = (own: Amount) =>
    amount(operations[operator](own.value, factor.value), own, ...(own.value === 0 ? [] : [factor]));
  return {
    weights: new Map([...linear.weights].map(([key, weight]) => [key, times(weight)])),
    offset: times(linear.offset),
    bonus: linear.bonus.map((bonus) => ({ ...bonus, points: times(bonus.points) })),
  };
}

export function difference(left: Linear, right: Linear): Linear {
  return sum(left, scaled(right, amount(-1)));
}

export function fixed(offset: Amount): Linear {
  return { weights: new Map(), offset, bonus: [] };
}

export function single(key: string | Term): Linear {
  return { weights: new Map([[key, amount(1)]]), offset: amount(0), bonus: [] };
}
