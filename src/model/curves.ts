import { eachUnderGamma, mapAlgorithms, runAlgorithms, type Algorithm, type Readings } from "./algorithms.js";
import type { Baseline, Group } from "./group.js";

/** The budgets that curves are drawn at: closer together where few are selected, since most changes there. */
export const curveBudgets = [1, 2, 3, 4, 5, ...Array.from({ length: 48 }, (_, step) => 6 + 2 * step)].map(
  (percent) => percent / 100,
);

interface BudgetCurves {
  readonly utility: Record<Algorithm, number[]>;
  /** For each group, its rate at each budget. */
  readonly rates: Record<Baseline, number[][]>;
}

export function budgetCurves(groups: readonly Group[], gamma: number, checkpoint?: () => void): BudgetCurves {
  const points = curveBudgets.map((budget) => {
    checkpoint?.();
    return runAlgorithms(groups, { budget, gamma });
  });
  const rates = (baseline: Baseline) =>
    groups.map((_, group) => points.map((point) => point[baseline].rates[group]));
  return {
    utility: mapAlgorithms((algorithm) => points.map((point) => point[algorithm].utility)),
    rates: { oblivious: rates("oblivious"), bayesian: rates("bayesian") },
  };
}

/** The values of γ that curves are drawn at, with the one in use among them. */
export function curveGammas(gamma: number): number[] {
  const steps = Array.from({ length: 21 }, (_, step) => step / 20);
  return [...new Set([...steps, gamma])].sort((a, b) => a - b);
}

/** For each reading, a baseline's utility under each γ. */
export function gammaCurves(
  readings: Readings,
  baseline: Baseline,
  { budget, gammas }: { budget: number; gammas: readonly number[] },
): number[][] {
  const points = gammas.map(eachUnderGamma(readings, baseline, budget));
  return readings.map((_, reading) => points.map((point) => point[reading].utility));
}
