import * as z from "zod/mini";
import {
  anyText,
  better,
  cell,
  cells,
  column,
  fromOne,
  number,
  oneOrMore,
  optional,
  required,
  score,
  text,
} from "./values.js";

export const dataOptions = z.strictObject({
  file: required(text, "The data file, relative to this config."),
  sheet: optional(z.union([anyText, fromOne]), "A workbook's sheet, by name or by number from 1."),
  delimiter: optional(text, "The character between fields. Default: detected."),
  decimal: optional(z.enum([".", ","]), "The decimal mark. Default: detected."),
  encoding: optional(text, "The text encoding, such as windows-1250. Default: detected."),
  headerRow: optional(fromOne, "The line that holds the column names, from 1. Default: detected."),
});

const markedBy = z.strictObject({
  column: required(column, "The column to read."),
  values: required(cells, "The values that mean yes. Any other means no; a blank is unknown."),
});

export const decision = z.union([
  column,
  markedBy,
  z.strictObject({
    count: required(column, "The column that holds how many of the row's people were selected."),
  }),
]);

export const columns = z.strictObject({
  groups: optional(oneOrMore(column), "The groups to compare. Each column is audited alone, then crossed."),
  score: optional(score, "The score, or a weighted sum such as {written: 0.6, oral: 0.4}."),
  selected: optional(oneOrMore(decision), "A recorded decision. A list is a funnel, in order."),
  outcome: optional(z.union([column, markedBy]), "The true yes/no label, where known."),
  quality: optional(
    z.union([
      column,
      z.strictObject({
        column: required(column, "The column to read."),
        better: optional(better, "Whether higher or lower quality is better. Default: higher."),
      }),
    ]),
    "The true numeric quality, where known.",
  ),
  ratings: optional(
    z.union([
      z.array(column).check(z.minLength(2)),
      z.strictObject({
        per: required(column, "The column that identifies who was rated; `score` holds the rating."),
      }),
    ]),
    "Repeated measurements, whose mean is the score: one column each, or {per: ID} for one row each.",
  ),
  strata: optional(column, "Also compare the groups within each value of this column."),
  count: optional(column, "Each row stands for this many people."),
});

export const recoding = z.strictObject({
  merge: optional(z.record(anyText, cells), "New groups, each with the values it takes in."),
  unknown: optional(z.array(cell), "Values that mean the group is not known, such as Prefer not to say."),
  bands: optional(
    z.array(number).check(z.minLength(1)),
    "Cut a numeric column here: [40] gives under 40, and 40 and over.",
  ),
});
