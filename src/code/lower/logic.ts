import type { Span, Term, TermOf } from "../pipeline.js";
import { choice, constant, isNotBlank, isTest, scalarOf } from "../terms.js";
import { blankTest } from "./blanks.js";
import { conditionsOf, conjunction, type Clause } from "./conditions.js";
import { plain, refuse, type Context } from "./context.js";
import { comparison } from "./cuts.js";
import { anyReaches } from "./measure.js";
import { isTextTest, valueTest } from "./valueTests.js";

/** A row passes if it meets every clause of any one list. */
export type Alternatives = readonly (readonly Clause[])[];

/** Which rows are wanted: those for which a test is false if `negated`, and also those for which it is null. */
export interface Sense {
  readonly negated: boolean;
  readonly orNull: boolean;
}

export const [always, never]: readonly Alternatives[] = [[[]], []];
const most = 64;

export function alternativesOf(
  context: Context,
  given: Term,
  sense: Sense = { negated: false, orNull: false },
): Alternatives {
  const term = plain(context, given);
  const { at } = term;
  const inner = (part: Term) => alternativesOf(context, part, sense);
  switch (term.kind) {
    case "constant":
      return (term.value === null ? sense.orNull : Boolean(term.value) !== sense.negated) ? always : never;
    case "not":
      return alternativesOf(context, term.of[0], { ...sense, negated: !sense.negated });
    case "and":
    case "or": {
      const [left, right] = term.of.map(inner);
      return (term.kind === "and") !== sense.negated ? all(context, left, right, at) : any(left, right);
    }
    case "choice": {
      const [test, yes, no] = [term.of[0], inner(term.of[1]), inner(term.of[2])];
      const passes = () => alternativesOf(context, test);
      const fails = () => alternativesOf(context, test, { negated: true, orNull: true });
      if (isAlways(yes)) return isAlways(no) ? always : any(passes(), no);
      if (isAlways(no)) return any(fails(), yes);
      return any(
        yes.length > 0 ? all(context, passes(), yes, at) : never,
        no.length > 0 ? all(context, fails(), no, at) : never,
      );
    }
    case "compare":
      return isTextTest(term) ? valueTest(context, term, sense) : comparison(context, term, sense);
    case "among":
      return among(context, term, sense);
    case "matches":
    case "column":
      return valueTest(context, term, sense);
    case "blank":
      return blankTest(context, term, !sense.negated);
    case "covered":
      requireAll(context, term.of[1], at);
      return inner(term.of[0]);
    case "complete":
      if (plain(context, term.of[0]).kind === "column") requireAll(context, isNotBlank(term.of[0], at), at);
      return inner(term.of[0]);
    default:
      return refuse(context, at);
  }
}

/** Refuses unless every row that has got this far passes the test. */
export function requireAll(context: Context, test: Term, at: Span): void {
  const failing = alternativesOf(context, test, { negated: true, orNull: true });
  if (failing.length === 0) return;
  const fails = conditionsOf(context, conjunction(context, failing, at));
  if (anyReaches(context, fails))
    refuse(context, at, `as some rows have a blank or an unlisted value in "${Object.keys(fails).join()}"`);
}

function isAlways(alternatives: Alternatives): boolean {
  return alternatives.some((clauses) => clauses.length === 0);
}

function any(left: Alternatives, right: Alternatives): Alternatives {
  return isAlways(left) || isAlways(right) ? always : [...left, ...right];
}

function all(context: Context, left: Alternatives, right: Alternatives, at: Span): Alternatives {
  if (left.length * right.length > most || [...left, ...right].some(({ length }) => length > most))
    refuse(context, at, "which has too many conditions");
  return left.flatMap((ours) => right.map((theirs) => [...ours, ...theirs]));
}

function among(context: Context, term: TermOf<"among">, sense: Sense): Alternatives {
  const [given, ...values] = term.of;
  const [subject, { at }] = [plain(context, given), term];
  const wanted = values.map(
    (value) => scalarOf(value) ?? refuse(context, plain(context, value).at, "which is not a constant"),
  );
  const of = (part: Term): Term => ({ ...term, of: [part, ...values] });
  if (subject.kind === "choice")
    return alternativesOf(context, choice(subject.of[0], of(subject.of[1]), of(subject.of[2]), at), sense);
  if (subject.kind === "covered") {
    requireAll(context, subject.of[1], subject.at);
    return alternativesOf(context, of(subject.of[0]), sense);
  }
  if (subject.kind === "constant") {
    const matches = wanted.some(
      (value) =>
        value === subject.value ||
        (typeof value !== "string" && subject.value !== null && Number(value) === Number(subject.value)),
    );
    return alternativesOf(context, constant(matches, at), sense);
  }
  const isNew = subject.kind === "column" && subject.optional && !context.data.has(subject.name ?? "");
  if (isNew) return sense.negated ? always : never;
  const only = wanted.length === 1 && typeof wanted[0] !== "string" ? Number(wanted[0]) : undefined;
  if (isTest(subject) && (only === 0 || only === 1))
    return alternativesOf(context, subject, { ...sense, negated: sense.negated !== (only === 0) });
  if (subject.kind === "rank" && only !== undefined && (only === 1 || only === subject.tiles))
    return comparison(
      context,
      {
        kind: "compare",
        operator: only === 1 ? "<=" : ">=",
        of: [subject, values[0]],
        blanks: term.blanks,
        at,
      },
      sense,
    );
  return valueTest(context, term, sense);
}
