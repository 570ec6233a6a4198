import type { CellValue, Conditions } from "../../config/schema.js";
import type { Empty, Selection, Span, Term, TermOf } from "../pipeline.js";
import { quote } from "../terms.js";
import type { Linear } from "./sums.js";

/** What lowering may ask of the data, to tell whether a config would select just as the code does. */
export interface Data {
  readonly names: readonly string[];
  /** The column that a bare list of scores stands for. */
  readonly score?: string;
  readonly has: (column: string) => boolean;
  readonly isGroup: (column: string) => boolean;
  /** NaN where a cell holds no number. */
  readonly numbers: (column: string) => Float64Array;
  readonly spellings: (column: string) => readonly string[];
  /** For each row, the place of its cell among the spellings. */
  readonly codes: (column: string) => ArrayLike<number>;
  /** What the empty cells of a JSON file really hold. Nothing for any other file. */
  readonly empties: (column: string) => readonly Empty[] | undefined;
  readonly isBlank: (cell: string) => boolean;
  /** How a config's list of values matches cells. */
  readonly matcher: (values: readonly CellValue[]) => (cell: string) => boolean;
  /** False while a column that was asked for is still to be read. Until then, answers about it are empty. */
  readonly isComplete: () => boolean;
  /** 1 for each row that meets the conditions. */
  readonly rows: (where: Conditions) => Uint8Array;
}

export interface Context {
  readonly text: string;
  readonly selection: Selection;
  readonly data: Data;
  /** Other values for literals, by where they start: what an edit would give. */
  readonly overrides: ReadonlyMap<number, number>;
  readonly linears: Map<Term, Linear>;
  /** Columns in which a blank would be treated one way by the code and another by the audit. */
  readonly complete: { readonly column: string; readonly at: Span }[];
  /** What is known to hold of every row that reaches the step being lowered. */
  readonly known: Conditions;
  /** A stand-in for the number of rows, to find a count's share of them. */
  readonly size?: number;
}

/** Ends the lowering of a selection that no config would match. `message` completes "The audit cannot follow …". */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly at: Span,
  ) {
    super(message);
  }
}

/** Refuses a piece of code, with the reason as a clause: "which …", "as …". */
export function refuse({ text }: Context, at: Span, reason?: string): never {
  throw new Refusal(reason ? `${quote(text, at)}, ${reason}` : quote(text, at), at);
}

/** The term without the wrappers that only name it or limit its rows. */
export function plain(context: Context, term: Term): Term {
  if (term.kind === "unknown") throw new Refusal(term.why, term.at);
  if (term.kind === "scoped" && term.steps.some((step, index) => step !== context.selection.steps[index]))
    refuse(context, term.at, "which sets a value for only some rows");
  const isAlias = term.kind === "column" && !context.data.has(term.name ?? "");
  const inner = term.kind === "named" || term.kind === "scoped" || isAlias ? term.of.at(0) : undefined;
  return inner ? plain(context, inner) : term;
}

/** The data's name for a column of the selection's own source. */
export function columnName(context: Context, { source, name, at }: TermOf<"column">): string {
  const { data, selection } = context;
  if (source !== selection.source)
    throw new Refusal(
      `\`${name ?? source.names.at(0) ?? "a value"}\`, whose value is not written in this file`,
      at,
    );
  const column = name ?? source.names.find(data.has) ?? data.score;
  if (column === undefined || !data.has(column))
    refuse(context, at, `as the data has no column "${column ?? source.names[0]}"`);
  return column;
}
