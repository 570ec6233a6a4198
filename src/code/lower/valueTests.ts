import type { CellValue } from "../../config/schema.js";
import type { Term, TermOf, Tidying } from "../pipeline.js";
import { isNotBlank, scalarOf } from "../terms.js";
import type { Requirement } from "./conditions.js";
import { columnName, plain, refuse, type Context } from "./context.js";
import { linearOf } from "./linear.js";
import { always, never, requireAll, type Alternatives, type Sense } from "./logic.js";

type ValueTest = TermOf<"among" | "matches" | "compare" | "column">;

const most = 2000;
const isoDate = /^\d{4}-\d\d-\d\d$/;
const tidyings: Record<Tidying, (cell: string) => string> = {
  lower: (cell) => cell.toLowerCase(),
  upper: (cell) => cell.toUpperCase(),
  trim: (cell) => cell.trim(),
};

export function isTextTest({ of }: TermOf<"compare">): boolean {
  return typeof scalarOf(of[1]) === "string";
}

/** A test of one column's values. A config ignores case and space, so the two are compared on every spelling. */
export function valueTest(context: Context, term: ValueTest, { negated, orNull }: Sense): Alternatives {
  const { data } = context;
  const { at } = term;
  const { subject, tidy } = subjectOf(context, term.kind === "column" ? term : term.of[0]);
  const column = columnName(context, subject);
  if (term.kind === "column" && subject.text)
    return [[{ kind: "test", column, test: { blank: negated }, at }]];
  const cells = data.spellings(column).filter((cell) => !data.isBlank(cell));
  const passes = predicate(context, term, subject, cells, tidy);
  const written =
    term.kind === "among"
      ? term.of
          .slice(1)
          .map(scalarOf)
          .filter((value) => value !== undefined && value !== null)
      : [];
  const passing = cells.filter((cell) => passes(tidy(cell)));
  const values: CellValue[] =
    term.kind === "among" ? written.filter((value) => cells.some(data.matcher([value]))) : passing;
  if (values.length > most) refuse(context, at, "which matches too many different values");
  const matches = data.matcher(values);
  if (
    cells.some((cell) => matches(cell) !== passes(tidy(cell))) ||
    written.some((value) => data.isBlank(String(value)))
  )
    refuse(context, at, `which tells apart values of "${column}" that differ only in case, space or type`);
  const blanks = term.kind === "column" ? "varies" : term.blanks;
  const blankPasses = blanks === "null" ? orNull : negated;
  const hasBlanks = cells.length < data.spellings(column).length;
  const test = (own: Requirement) => [{ kind: "test", column, test: own, at } as const];
  if (!negated)
    return [
      ...(values.length > 0 ? [test({ values })] : never),
      ...(blankPasses && hasBlanks ? [test({ blank: true })] : never),
    ];
  const blank = hasBlanks && !blankPasses ? false : undefined;
  return values.length === 0 && blank === undefined
    ? always
    : [test({ not: values.length > 0 ? values : undefined, blank })];
}

function subjectOf(
  context: Context,
  given: Term,
): { subject: TermOf<"column">; tidy: (cell: string) => string } {
  const term = plain(context, given);
  const { at } = term;
  if (term.kind === "column") return { subject: term, tidy: (cell) => cell };
  if (term.kind === "covered") requireAll(context, term.of[1], at);
  else if (term.kind === "complete") requireAll(context, isNotBlank(term.of[0], at), at);
  // This refuses a rounding that changes any value.
  else if (term.kind === "round") linearOf(context, term);
  else if (term.kind !== "tidy") refuse(context, at);
  const { subject, tidy } = subjectOf(context, term.of[0]);
  return { subject, tidy: term.kind === "tidy" ? (cell) => tidyings[term.how](tidy(cell)) : tidy };
}

/** The test as the code applies it to a cell that is not blank. */
function predicate(
  context: Context,
  term: ValueTest,
  { text }: TermOf<"column">,
  cells: readonly string[],
  tidy: (cell: string) => string,
): (cell: string) => boolean {
  const typed = (cell: string) => (/^(true|false)$/i.test(cell) ? Number(/^t/i.test(cell)) : Number(cell));
  const isTyped = !text && cells.every((cell) => !Number.isNaN(typed(cell)));
  switch (term.kind) {
    case "among": {
      const values = term.of.slice(1).map(scalarOf);
      // A database reads '2026' as a number where the column is one; pandas does not.
      const coerces = term.blanks === "null";
      return (cell) =>
        values.some((value) =>
          typeof value === "string"
            ? value === cell && (coerces || !isTyped)
            : isTyped && Number(value) === typed(cell),
        );
    }
    case "matches": {
      const pattern = new RegExp(term.pattern, term.flags);
      const anyCase = new RegExp(term.pattern, "i");
      if (term.mayIgnoreCase && cells.map(tidy).some((cell) => pattern.test(cell) !== anyCase.test(cell)))
        refuse(context, term.at, "which matches other rows in a database that ignores case");
      return (cell) => pattern.test(cell);
    }
    case "column":
      if (!isTyped) refuse(context, term.at, "which holds neither numbers nor true and false");
      return (cell) => typed(cell) !== 0;
    case "compare": {
      const bound = String(scalarOf(term.of[1]));
      if (![bound, ...cells].every((cell) => isoDate.test(cell)))
        refuse(context, term.at, "which compares text");
      return (cell) =>
        cell === bound ? term.operator.endsWith("=") : cell > bound === term.operator.startsWith(">");
    }
  }
}
