import type { ExpressionOf } from "../parse/syntax.js";
import type { Span, Term } from "../pipeline.js";
import { constant, same, unnamed } from "../terms.js";
import { attempt, type Machine } from "./machine.js";
import { numeric } from "./operators.js";
import { run } from "./statements.js";
import type { Scope } from "./values.js";

/** The rows for which a statement raises an error, because it is sure to make a number of a blank. */
export function failing(
  machine: Machine,
  scope: Scope,
  { statement, from, to }: ExpressionOf<"fails">,
): Term {
  const at = { from, to };
  const { row, trial: outer } = machine;
  if (!row) return constant(false, at);
  const noted = machine.selections.length;
  const cells: Term[] = [];
  machine.trial = { row, guards: machine.guards.length, rescue: rescueAt(machine, at)?.[0], cells };
  attempt(machine, () => run(machine, scope, [statement]));
  machine.trial = outer;
  machine.selections.length = noted;
  const tests = cells.map((cell): Term => ({ kind: "blank", of: [cell], at: cell.at }));
  return tests.length > 0
    ? tests.reduce((any, test) => ({ kind: "or", of: [any, test], at }))
    : constant(false, at);
}

/** A cell as a number. A blank fails to become one, and a handler of that error may give it one. */
export function parsed(machine: Machine, term: Term, at: Span): Term {
  const { row, trial, guards } = machine;
  const [rescue, fallback] = rescueAt(machine, at) ?? [undefined, null];
  const isSure =
    trial && trial.row === row && trial.guards === guards.length && (!rescue || rescue === trial.rescue);
  if (isSure && isCell(term) && !trial.cells.some((cell) => same(cell, term))) trial.cells.push(term);
  return row && fallback !== null
    ? { kind: "complete", of: [numeric(term)], fallback, caught: true, at }
    : numeric(term);
}

/** The innermost `try` around a place, and the value that its handler gives. */
function rescueAt({ rescued }: Machine, at: Span) {
  return [...rescued].findLast(([{ from, to }]) => from <= at.from && at.to <= to);
}

function isCell(given: Term): boolean {
  const term = unnamed(given);
  return term.kind === "tidy" ? isCell(term.of[0]) : term.kind === "column";
}
