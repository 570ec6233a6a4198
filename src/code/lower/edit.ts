import { withChanges } from "../../config/changes.js";
import type { Change } from "../../config/located.js";
import type { Span } from "../pipeline.js";
import type { Plan } from "./plan.js";
import type { Literal } from "./sums.js";
import { isDeepStrictEqual } from "node:util";

export type Relower = (overrides: Map<number, number>) => Plan | undefined;

/**
 * New values for the code's literals that make these changes and no others. Each is found by trying it: one
 * constant may feed several settings, or feed one through arithmetic.
 */
export function literalEdits(
  plan: Plan,
  changes: readonly Change[],
  relower: Relower,
): { at: Span; text: string }[] | undefined {
  const overrides = new Map<number, number>();
  const edited: Literal[] = [];
  let current = plan;
  for (const { path, value } of changes) {
    const amountIn = (tried?: Plan) =>
      tried?.spots.find((spot) => isDeepStrictEqual(spot.path, path))?.amount;
    const now = amountIn(current);
    if (!now || typeof value !== "number" || now.value === value) continue;
    for (const literal of now.literals.filter(({ from }) => !overrides.has(from))) {
      const planWith = (guess: number) => relower(new Map(overrides).set(literal.from, guess));
      const solution = solve(literal.value, now.value, value, (guess) => amountIn(planWith(guess))?.value);
      if (solution === undefined) continue;
      current = planWith(solution) ?? current;
      overrides.set(literal.from, solution);
      edited.push(literal);
      break;
    }
  }
  const asConfig = ({ settings: { score, ...rest } }: Plan) => ({ columns: { score }, ...rest });
  const settled = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
  if (!isDeepStrictEqual(settled(asConfig(current)), settled(withChanges(asConfig(plan), changes))))
    return undefined;
  return edited.map(({ from, to }) => ({ at: { from, to }, text: String(overrides.get(from)) }));
}

/** The shortest number that gives the wanted result, by the secant method. */
function solve(
  start: number,
  result: number,
  wanted: number,
  give: (guess: number) => number | undefined,
): number | undefined {
  const probes = start === 0 ? [1, 0.5] : [start * 2, start / 2, start + 1, start * 0.99];
  const slope = probes
    .map((probe) => ((give(probe) ?? result) - result) / (probe - start))
    .find((each) => each !== 0);
  if (slope === undefined) return undefined;
  let guess = start + (wanted - result) / slope;
  for (let round = 0; round < 4; round++) {
    const shortened = Array.from({ length: 15 }, (_, digits) => Number(guess.toFixed(digits)));
    const found = [...new Set(shortened)].find((each) => give(each) === wanted);
    if (found !== undefined) return found;
    guess += (wanted - (give(guess) ?? give(shortened[0]) ?? wanted)) / slope;
  }
  return undefined;
}
