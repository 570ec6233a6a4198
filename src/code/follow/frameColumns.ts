import type { Term } from "../pipeline.js";
import { arithmetic, complete, constant, position } from "../terms.js";
import { argument, giveUp, handlers, isFunction, itemsOf } from "./call.js";
import { option, required, rowsOf, takeNamed } from "./call.js";
import type { Call } from "./call.js";
import { columnOf, termFor, withColumn, withFewerColumns } from "./columns.js";
import { termOf, unfollowed } from "./machine.js";
import { dot, total, weighted } from "./operators.js";
import { open, scalar, type Rows } from "./values.js";

/** The methods of pandas and Polars that add, rename or combine a frame's columns. */
export const columnMethod = handlers({
  eval: (call) => ({ ...rowsOf(call), item: evaluated(call, rowsOf(call)) }),
  assign: (call) =>
    takeNamed(call).reduce(
      (rows, [name, value]) => {
        const column = isFunction(value) ? call.invoke(value, [rows]) : value;
        return withColumn(call.machine, rows, name, termFor(call.machine, rows, column, call.at), call.at);
      },
      rowsOf(call, "pandas"),
    ),
  "with_columns select": (call) => {
    const rows = rowsOf(call, "polars");
    const positional = call.args
      .flatMap(itemsOf)
      .map(open)
      .filter((value) => typeof scalar(value) !== "string");
    const columns = positional.map(
      (value) => [(value.kind === "deferred" && value.name) || giveUp(), value] as const,
    );
    return [...columns, ...takeNamed(call)].reduce(
      (result, [name, value]) =>
        withColumn(call.machine, result, name, termFor(call.machine, rows, value, call.at), call.at),
      call.name === "select" ? withFewerColumns(rows, call.at) : rows,
    );
  },
  "with_row_index with_row_count": (call) => {
    const rows = rowsOf(call, "polars");
    const offset = termOf(call.machine, argument(call, 1, "offset") ?? constant(0, call.at), call.at);
    const place = arithmetic("+", position(rows, call.at), offset, call.at);
    return withColumn(call.machine, rows, String(option(call, 0, "name") ?? "index"), place, call.at);
  },
  get_column: (call) => columnOf(call.machine, rowsOf(call), String(option(call, 0, "name")), call.at),
  "fillna fill_null": (call) => {
    const rows = rowsOf(call);
    const row = open(rows.item);
    if (row.kind !== "dict") giveUp();
    const { rest } = row;
    const fields = [...row.fields].map(
      ([name, value]) => [name, complete(termOf(call.machine, value, call.at), call.at)] as const,
    );
    return {
      ...rows,
      item: {
        ...row,
        fields: new Map(fields),
        rest: rest && ((name, at) => complete(rest(name, at), call.at)),
      },
    };
  },
  rename: (call) => {
    const rows = rowsOf(call);
    const [row, names] = [
      open(rows.item),
      open(required(call, rows.library === "polars" ? 0 : -1, "columns")),
    ];
    if (row.kind !== "dict" || names.kind !== "dict" || names.rest) giveUp();
    const renamed = [...names.fields].map(
      ([old, name]) =>
        [scalar(name) ?? giveUp(), columnOf(call.machine, rows, String(old), call.at).item] as const,
    );
    return { ...rows, item: { ...row, fields: new Map([...row.fields, ...renamed]) } };
  },
  dot: (call) => dot(call.machine, call.self, required(call, 0), call.at),
  "mul multiply": (call) => (
    argument(call, -1, "axis"),
    weighted(call.machine, call.self, required(call, 0), call.at)
  ),
  "sum mean": (call) => {
    const rows = rowsOf(call);
    const row = open(rows.item);
    if (!isAcross(call, 0)) return unfollowed(call.machine, call.at);
    if (row.kind !== "dict" || row.rest) giveUp();
    return {
      ...rows,
      item: across(
        call,
        [...row.fields.values()].map((value) => termOf(call.machine, value, call.at)),
      ),
    };
  },
});

/** The sum or the mean of some columns. Both skip blanks, which a weighted score does not. */
export function across({ name, at }: Call, terms: readonly Term[]): Term {
  const sum = total(
    terms.map((term) => complete(term, at)),
    at,
  );
  return name.includes("mean") ? arithmetic("/", sum, constant(terms.length, at), at) : sum;
}

export function isAcross(call: Call, place: number): boolean {
  return /^(1|columns)$/.test(String(option(call, place, "axis")));
}

/** What the text given to pandas' `query` or `eval` comes to for each row. */
export function evaluated(call: Call, rows: Rows): Term {
  const callee = required(call, 0);
  return isFunction(callee) ? termFor(call.machine, rows, call.invoke(callee, [rows]), call.at) : giveUp();
}
