import { interpolate } from "./interpolation.js";
import { z95 } from "./intervals.js";
import { normalQuantile } from "./normal.js";
import { integrate } from "./quadrature.js";

/** Ascending values of a distribution, and the standard normal value that has the same share below each. */
interface QuantileTable {
  readonly values: readonly number[];
  readonly standings: readonly number[];
}

/** The quantiles of the log-odds of a beta variable, which are smooth whatever its shape. */
export function logitBetaTable(alpha: number, beta: number, step: number): QuantileTable {
  const softPlus = (y: number) => Math.max(y, 0) + Math.log1p(Math.exp(-Math.abs(y)));
  return tabulate((y) => -alpha * softPlus(-y) - beta * softPlus(y), {
    mode: Math.log(alpha / beta),
    width: Math.sqrt(1 / alpha + 1 / beta),
    step,
  });
}

/** From this many degrees of freedom a formula is as close as a table, which takes a millisecond to make. */
const nearlyNormal = 50;

/** Student's t that a two-sided 95% interval reaches, to about three digits. */
export function studentLimit(freedom: number): number {
  // Abramowitz and Stegun 26.7.5.
  if (freedom >= nearlyNormal)
    return (
      z95 + (z95 ** 3 + z95) / (4 * freedom) + (5 * z95 ** 5 + 16 * z95 ** 3 + 3 * z95) / (96 * freedom ** 2)
    );
  const { standings, values } = logitBetaTable(freedom / 2, freedom / 2, 0.05);
  return Math.sqrt(freedom) * Math.sinh(interpolate(standings, values, z95) / 2);
}

/** What a standard deviation is multiplied by at each end of its 95% chi-squared interval, likewise. */
export function spreadLimits(freedom: number): [number, number] {
  if (freedom >= nearlyNormal) {
    // Wilson and Hilferty (1931).
    const factor = (z: number) => (1 - 2 / (9 * freedom) + z * Math.sqrt(2 / (9 * freedom))) ** -1.5;
    return [factor(z95), factor(-z95)];
  }
  const { standings, values } = tabulate((y) => (freedom / 2) * (y - Math.expm1(y)), {
    mode: 0,
    width: Math.sqrt(2 / freedom),
    step: 0.05,
  });
  const factor = (z: number) => Math.exp(-interpolate(standings, values, z) / 2);
  return [factor(z95), factor(-z95)];
}

/** The share below a value as a standard normal value, from whichever tail keeps more digits. */
export function standingOf(below: number, above: number): number {
  return below < above ? normalQuantile(below / (below + above)) : -normalQuantile(above / (below + above));
}

/** Integrates a one-peaked density outwards in widening steps, until what is left is beyond 11 deviations. */
function tabulate(
  logDensity: (y: number) => number,
  { mode, width, step }: { mode: number; width: number; step: number },
): QuantileTable {
  const peak = logDensity(mode);
  const side = (sign: number) => {
    const edges: number[] = [];
    do edges.push(mode + sign * Math.min(1, width) * Math.sinh((edges.length + 1) * step));
    while (logDensity(edges[edges.length - 1]) > peak - 70);
    return edges;
  };
  const edges = [...side(-1).reverse(), mode, ...side(1)];
  const masses = edges
    .slice(1)
    .map((to, at) => integrate((y) => Math.exp(logDensity(y) - peak), edges[at], to));
  const running = (list: number[], total = 0) => list.map((mass) => (total += mass));
  const [below, above] = [running(masses), running(masses.toReversed()).reverse()];
  const values = edges.slice(1, -1);
  return { values, standings: values.map((_, at) => standingOf(below[at], above[at + 1])) };
}
