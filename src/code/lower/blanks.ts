import type { Empty, Term, TermOf } from "../pipeline.js";
import { partsOf, termsOf } from "../terms.js";
import type { Clause } from "./conditions.js";
import { columnName, plain, refuse, type Context } from "./context.js";
import { linearOf } from "./linear.js";
import { always, never, requireAll, type Alternatives } from "./logic.js";

/** The rows in which a value is blank, or those in which it is not. */
export function blankTest(context: Context, term: TermOf<"blank">, isBlank: boolean): Alternatives {
  const { data } = context;
  const { at } = term;
  const subject = untidied(context, term.of[0]);
  const found = subject.kind === "column" ? blanksFound(context, term, subject) : "all";
  if (subject.kind === "complete" || found === "some") {
    const value = subject.kind === "complete" ? subject.of[0] : subject;
    for (const clause of blankTest(context, { kind: "blank", of: [value], at }, true).flat())
      if (clause.kind === "test") context.complete.push({ column: clause.column, at });
  }
  if (subject.kind === "complete" || found !== "all") return isBlank ? never : always;
  if (subject.kind === "constant") return (subject.value === null) === isBlank ? always : never;
  const linear = subject.kind === "column" ? undefined : linearOf(context, subject);
  const named =
    subject.kind !== "column"
      ? [...(linear?.weights.keys() ?? [])]
      : subject.name === "*"
        ? data.names
        : [columnName(context, subject)];
  const clauses = named
    .map((column) => (typeof column === "string" ? column : refuse(context, at)))
    .filter((column) => data.spellings(column).some(data.isBlank))
    .map((column): Clause => ({ kind: "test", column, test: { blank: isBlank }, at }));
  return isBlank ? clauses.map((clause) => [clause]) : [clauses];
}

function untidied(context: Context, given: Term): Term {
  const term = plain(context, given);
  if (term.kind === "covered") requireAll(context, term.of[1], term.at);
  return term.kind === "tidy" || term.kind === "covered" ? untidied(context, term.of[0]) : term;
}

/** How many of a column's blanks a test finds: `""` is not null, and neither is "NA". "some" also stands for doubt. */
function blanksFound(
  context: Context,
  term: TermOf<"blank">,
  subject: TermOf<"column">,
): "all" | "some" | "none" {
  const { only } = term;
  if (!only) return "all";
  const { data, selection } = context;
  const column = columnName(context, subject);
  const isTrimmed = partsOf(term.of).some((part) => part.kind === "tidy" && part.how === "trim");
  const loaded = subject.text ? "text" : subject.source.empty;
  const empties = loaded ? [loaded] : data.empties(column);
  if (!empties) return "all";
  const held = data
    .spellings(column)
    .filter(data.isBlank)
    .flatMap((cell): readonly (Empty | "mark")[] =>
      (isTrimmed ? cell.trim() : cell) === "" ? empties : ["mark"],
    );
  const isAmong = (kinds: readonly string[]) => (kind: string) => kinds.includes(kind);
  if (!held.some(isAmong(only)) && (loaded || held.every((kind) => kind === "null")))
    return held.length > 0 ? "none" : "all";
  // `x !== null && x !== ""` finds both kinds between them.
  const together = partsOf(selection.steps.flatMap(termsOf)).flatMap((part) =>
    part.kind === "blank" &&
    partsOf(part.of).some((each) => each.kind === "column" && each.name === subject.name)
      ? (part.only ?? [])
      : [],
  );
  return held.every(isAmong([...only, ...together])) ? "all" : "some";
}
