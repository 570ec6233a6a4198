import type { Baseline, Group } from "./group.js";
import { commonRates, gammaRates, weighted, type Contest } from "./rates.js";

export type Algorithm = Baseline | "gammaOblivious" | "parity" | "gammaBayesian";

export interface Outcome {
  /** The mean quality of those selected, U. */
  readonly utility: number;
  /** Each group's selection rate, x. */
  readonly rates: readonly number[];
}

/** Models of one pool that agree in the groups' shares and scores, and differ in quality. */
export type Readings = readonly (readonly Group[])[];

export interface Setting {
  readonly budget: number;
  readonly gamma: number;
}

/** What each of the five algorithms selects from an endless pool. */
export function runAlgorithms(
  groups: readonly Group[],
  { budget, gamma }: Setting,
): Record<Algorithm, Outcome> {
  const oblivious = underGamma(groups, "oblivious", budget);
  const bayesian = underGamma(groups, "bayesian", budget);
  return {
    oblivious: oblivious(0),
    gammaOblivious: oblivious(gamma),
    parity: oblivious(1),
    gammaBayesian: bayesian(gamma),
    bayesian: bayesian(0),
  };
}

/** A baseline's outcome for any γ; at 0 it is the baseline itself. */
export function underGamma(groups: readonly Group[], baseline: Baseline, budget: number) {
  const outcomesAt = eachUnderGamma([groups], baseline, budget);
  return (gamma: number): Outcome => outcomesAt(gamma)[0];
}

/** The same for several readings of one pool. Their scores agree, so the oblivious rates are found only once. */
export function eachUnderGamma(readings: Readings, baseline: Baseline, budget: number) {
  const distinct = baseline === "oblivious" ? readings.slice(0, 1) : readings;
  const contests = distinct.map((groups) => contestOf(groups, baseline, budget));
  const common = contests.map(commonRates);
  return (gamma: number): Outcome[] => {
    const found = contests.map((contest, at) => gammaRates(contest, common[at], gamma));
    return readings.map((groups, at) => {
      const rates = found[at % found.length];
      const totals = groups.map((group, index) => group.totalQuality(rates[index]));
      return { rates, utility: weighted(contests[0].shares, totals) / budget };
    });
  };
}

export function contestOf(groups: readonly Group[], baseline: Baseline, budget: number): Contest {
  return {
    shares: groups.map(({ share }) => share),
    rankings: groups.map((group) => group[baseline]),
    budget,
  };
}

export function mapAlgorithms<Value>(value: (algorithm: Algorithm) => Value): Record<Algorithm, Value> {
  return {
    oblivious: value("oblivious"),
    gammaOblivious: value("gammaOblivious"),
    parity: value("parity"),
    gammaBayesian: value("gammaBayesian"),
    bayesian: value("bayesian"),
  };
}

export function baselineOf(algorithm: Algorithm): Baseline {
  return algorithm === "bayesian" || algorithm === "gammaBayesian" ? "bayesian" : "oblivious";
}
