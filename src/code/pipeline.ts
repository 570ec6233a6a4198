import type { Cut, DataOptions } from "../config/schema.js";

/** What every language lowers to: the rows of a source, narrowed step by step. */
export interface Selection {
  readonly source: Source;
  /** The last one selects. */
  readonly steps: readonly Step[];
  /** What the code calls those selected, innermost first. It grows as the result is handed on. */
  readonly names: string[];
  /** The functions it is written in. */
  readonly context: readonly string[];
  /** A `head` or slice that only shows rows, unless its result is kept. */
  readonly glance?: boolean;
  /** Its language counts null as 0 in a sum. */
  readonly nullIsZero?: boolean;
}

/** Offsets in the text. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Where rows come from: a file, or a parameter, table or call whose contents the code does not show. */
export interface Source {
  /** What the code calls it, and its declared type. */
  readonly names: string[];
  readonly path?: string;
  readonly options?: Omit<DataOptions, "file">;
  /** It is certainly a table: a file that is read, or a table in SQL. */
  readonly tabular?: boolean;
  /** What its loader makes of an empty cell, where it gives the others types. */
  empty?: Empty;
}

export type Step = { readonly at: Span } & (
  | {
      readonly kind: "filter";
      readonly test: Term;
      /** The test marks a decision on every row, and drops none. */
      readonly marks?: boolean;
    }
  | {
      readonly kind: "top";
      readonly order: readonly Key[];
      readonly count: Term;
      readonly ties?: Cut["ties"];
      readonly within: readonly Term[];
    }
  | {
      readonly kind: "unknown";
      readonly why: string;
      readonly of: readonly Term[];
      /** It certainly chooses among the rows: by `of`, where that is known. */
      readonly picks?: boolean;
    }
);

export interface Key {
  readonly term: Term;
  readonly descending: boolean;
  /** Where blanks sort. Absent if that depends on the database or the loader. */
  readonly blanks?: "first" | "last";
}

/** The rows that a rank or a statistic is taken over. */
export interface Population {
  readonly source: Source;
  readonly steps: readonly Step[];
  readonly order: readonly Key[];
  readonly within: readonly Term[];
}

export type Scalar = string | number | boolean | null;
export type Comparison = "<" | "<=" | ">" | ">=";
export type Arithmetic = "+" | "-" | "*" | "/";
export type Tidying = "lower" | "upper" | "trim";
export type Rounding = "floor" | "trunc" | "ceil" | "halfUp" | "halfEven" | "either";
export type Statistic = "mean" | "min" | "max" | "sampleSd" | "populationSd";
export type RankMethod = "ordinal" | "min" | "max" | "average" | "dense";

/** What a comparison with a blank gives: false in pandas, null in SQL and Polars, anything in a plain list. */
export type Blanks = "false" | "null" | "varies";

/** What a blank cell is in a plain list: "", null, NaN, or no field at all. */
export type Empty = "text" | "null" | "nan" | "absent";

type Node<Kind, Operands, Rest = unknown> = Readonly<{ kind: Kind; of: Readonly<Operands>; at: Span } & Rest>;

/** A value for each row. */
export type Term =
  | Node<"constant", [], { value: Scalar; written?: boolean }>
  // Without a name, the source is itself a list of scores. `text` cells have not been made numbers.
  // An operand is what the name means if the data has no such column.
  | Node<"column", [] | [Term], { source: Source; name?: string; text?: boolean; optional?: boolean }>
  | Node<"named", [Term], { name: string }>
  // Some databases drop the remainder where both sides of a division are `integers`.
  | Node<"arithmetic", [Term, Term], { operator: Arithmetic; integers?: boolean }>
  | Node<"round", [Term], { how: Rounding; digits: number }>
  | Node<"compare", [Term, Term], { operator: Comparison; blanks: Blanks }>
  | Node<"among", [Term, ...Term[]], { blanks: Blanks }>
  // Whether it ignores case may depend on the database.
  | Node<"matches", [Term], { pattern: string; flags?: string; mayIgnoreCase?: boolean; blanks: Blanks }>
  // A comparison with one constant finds `only` some kinds of blank.
  | Node<"blank", [Term], { only?: readonly Empty[] }>
  | Node<"not", [Term]>
  | Node<"and", [Term, Term]>
  | Node<"or", [Term, Term]>
  | Node<"choice", [test: Term, yes: Term, no: Term]>
  | Node<"tidy", [Term], { how: Tidying }>
  // The value, where it has no blanks: they were filled with `fallback`, skipped or would spoil the result.
  // If `caught`, it was the handler of an error that filled them.
  | Node<"complete", [Term], { fallback?: number; caught?: boolean }>
  // The value, where every row passes the test: a lookup without a default.
  | Node<"covered", [value: Term, test: Term]>
  // The value, for rows that passed these steps.
  | Node<"scoped", [Term], { steps: readonly Step[] }>
  // A key that a comparator writes once for each of its two rows.
  | Node<"twice", [Term, Term]>
  // Each distinct value in turn, of the rows that passed these steps.
  | Node<"each", [Term], { steps: readonly Step[] }>
  // The value at a place, from 1, in the population's order.
  | Node<"nth", [value: Term, place: Term], { over: Population }>
  // A row's place from 0, and its rank from 1, in the population's order.
  | Node<"position", Term[], { over: Population }>
  | Node<
      "rank",
      Term[],
      { over: Population; method: RankMethod; scale?: "share" | "percent"; tiles?: number }
    >
  | Node<"size", [], { over: Population }>
  | Node<"quantile", [value: Term, share: Term], { over: Population; interpolation: Cut["interpolation"] }>
  | Node<"statistic", [Term], { over: Population; name: Statistic }>
  // `why` completes "The audit cannot follow …".
  | Node<"unknown", Term[], { why: string }>;

export type TermOf<Kind> = Extract<Term, { kind: Kind }>;
