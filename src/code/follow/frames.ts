import type { Key, Term } from "../pipeline.js";
import { allOf, constant, isNotBlank, position } from "../terms.js";
import { indexed } from "./access.js";
import { argument, choose, columnTerm, giveUp, handlers, isFunction } from "./call.js";
import { itemsOf, option, required, rowsOf, takeNamed, termArgument } from "./call.js";
import type { Call } from "./call.js";
import { columnOf, isSeries, termFor, withFewerColumns } from "./columns.js";
import { asType } from "./conversions.js";
import { withoutRows } from "./dropping.js";
import { evaluated, isAcross } from "./frameColumns.js";
import { listOf, ungrouped } from "./lists.js";
import { eachRow } from "./loops.js";
import { termOf, unfollowed } from "./machine.js";
import { binary } from "./operators.js";
import { filtered, label, renumbered, reversed, sliced, sorted, top } from "./rows.js";
import { list, open, scalar, type Rows, type Value } from "./values.js";

/** The methods of pandas and Polars that choose, order, group or hand on rows. */
export const frameMethod = handlers({
  "copy clone lazy collect rechunk convert_dtypes infer_objects": (call) => (
    call.named.clear(),
    rowsOf(call)
  ),
  to_numpy: (call) =>
    asType(call, { ...rowsOf(call), library: "numpy", index: undefined }, argument(call, 0, "dtype")),
  to_pandas: (call) => renumbered({ ...rowsOf(call), library: "pandas" }),
  "tolist to_list to_dicts itertuples": (call) => (call.named.clear(), listOf(call)),
  to_dict: (call) => (option(call, 0, "orient") === "records" ? listOf(call) : giveUp()),
  iter_rows: (call) => (option(call, -1, "named") ? listOf(call) : giveUp()),
  iterrows: (call) => {
    const rows = listOf(call);
    return { ...rows, item: list([position(rowsOf(call).index ?? giveUp(), call.at), rows.item]) };
  },
  reset_index: (call) => (argument(call, -1, "drop"), renumbered(rowsOf(call))),
  set_index: (call) => {
    const rows = rowsOf(call);
    argument(call, -1, "drop");
    return {
      ...rows,
      index: { ...rows, order: [{ term: unfollowed(call.machine, call.at), descending: false }] },
    };
  },
  sort_values: (call) => {
    const rows = rowsOf(call, "pandas");
    const by = isSeries(rows) ? [rows] : itemsOf(required(call, 0, "by"));
    const blanks = choose<Key["blanks"]>(option(call, -1, "na_position"), { last: "last", first: "first" });
    const ascending = flags(call, "ascending", true);
    const result = sorted(
      rows,
      keysOf(call, rows, by, (index) => ({ descending: !ascending(index), blanks })),
    );
    return option(call, -1, "ignore_index") ? renumbered(result) : result;
  },
  sort: (call) => {
    const rows = rowsOf(call, "polars");
    const [descending, last] = [flags(call, "descending", false), flags(call, "nulls_last", false)];
    const by = isSeries(rows)
      ? [rows]
      : [...call.args, ...itemsOf(argument(call, -1, "by"))].flatMap(itemsOf);
    const direction = (index: number) =>
      ({ descending: descending(index), blanks: last(index) ? "last" : "first" }) as const;
    return rows.library === "polars" ? sorted(rows, keysOf(call, rows, by, direction)) : giveUp();
  },
  reverse: (call) => reversed(rowsOf(call)),
  "nlargest nsmallest top_k bottom_k": (call) => {
    const rows = rowsOf(call);
    const count = termOf(call.machine, argument(call, 0, "n", "k") ?? constant(5, call.at), call.at);
    const by = isSeries(rows) ? [rows] : itemsOf(required(call, 1, "columns", "by"));
    const flipped = flags(call, "reverse", false);
    const largest = /largest|top/.test(call.name);
    const order = keysOf(call, rows, by, (index) => ({
      descending: largest !== flipped(index),
      blanks: "last",
    }));
    const keep = option(call, isSeries(rows) ? 1 : 2, "keep");
    const ties = choose(keep, { first: undefined, last: undefined, all: "all" } as const);
    const taken = top(call.machine, sorted(rows, order), { count, ties }, call.at);
    return rows.library === "polars" || rows.grouped ? sorted(taken, []) : taken;
  },
  "head limit tail": (call) => {
    const count = termOf(call.machine, argument(call, 0, "n") ?? constant(5, call.at), call.at);
    const rows = rowsOf(call);
    const taken = top(call.machine, rows, { count, last: call.name === "tail", glance: true }, call.at);
    return rows.grouped && rows.library === "polars" ? sorted(taken, []) : taken;
  },
  slice: (call) =>
    option(call, 0, "offset") === 0
      ? sliced(call.machine, rowsOf(call), { stop: termArgument(call, 1, "length") }, call.at)
      : giveUp(),
  query: (call) => {
    const rows = rowsOf(call, "pandas");
    return filtered(call.machine, rows, evaluated(call, rows), call.at);
  },
  filter: (call) => {
    const rows = rowsOf(call, "polars");
    if (rows.library !== "polars") giveUp();
    const { machine, at } = call;
    const equalities = takeNamed(call).map(([name, value]) =>
      binary(machine, "==", columnOf(machine, rows, name, at), value, at),
    );
    const tests = [...call.args.flatMap(itemsOf), ...equalities].map((test) =>
      termFor(machine, rows, test, at),
    );
    return filtered(machine, rows, allOf(tests, at), at);
  },
  "dropna drop_nulls": (call) => {
    const rows = rowsOf(call);
    const [subset, row] = [argument(call, call.name === "dropna" ? -1 : 0, "subset"), open(rows.item)];
    const terms = subset
      ? itemsOf(subset).map((column) => columnTerm(call, rows, column))
      : everyColumn(call, row);
    const tests = terms.map((term) => isNotBlank(term, call.at));
    return filtered(call.machine, rows, allOf(tests, call.at), call.at);
  },
  "groupby group_by": (call) => {
    const rows = rowsOf(call);
    const by = [...call.args, ...itemsOf(argument(call, -1, "by"))].flatMap(itemsOf);
    return {
      ...rows,
      within: [...rows.within, ...by.map((key) => columnTerm(call, rows, key))],
      grouped: true,
    };
  },
  "apply map_groups transform": (call) => {
    const [rows, callee] = [rowsOf(call), required(call, 0, "func")];
    if (!isFunction(callee)) giveUp();
    if (!rows.grouped) {
      if (!isSeries(rows) && !isAcross(call, 1)) giveUp();
      const body = (row: Value) => ({ flow: "return", value: call.invoke(callee, [row]) }) as const;
      const { value = giveUp() } = eachRow(call.machine, rows, body, call.at);
      return { ...rows, item: termOf(call.machine, value, call.at) };
    }
    const result = open(call.invoke(callee, [{ ...rows, grouped: false }]));
    if (call.name !== "transform") return ungrouped(result);
    return { ...rows, item: termFor(call.machine, rows, result, call.at), within: [], grouped: false };
  },
  pipe: (call) =>
    call.invoke(required(call, 0), [call.self, ...call.args.slice(1)], new Map(takeNamed(call))),
  drop: (call) => {
    const dropsColumns = argument(call, -1, "columns") ?? isAcross(call, -1);
    return dropsColumns || rowsOf(call).library === "polars"
      ? withFewerColumns(rowsOf(call), call.at)
      : withoutRows(call);
  },
  take: (call) =>
    call.args.length === 1 ? indexed(call.machine, call.self, call.args, call.at, "iloc") : giveUp(),
  "to_csv to_excel to_parquet to_json to_sql write_csv write_parquet write_excel": (call) => {
    call.named.clear();
    label(call.machine, call.self, String(scalar(call.args.at(0)) ?? "saved").replace(/.*[/\\]/, ""));
    return unfollowed(call.machine, call.at);
  },
  "describe info value_counts corr cov count nunique plot hist boxplot pivot_table to_string to_markdown isna isnull size":
    (call) => (call.named.clear(), unfollowed(call.machine, call.at)),
});

function everyColumn({ machine, at }: Call, row: Value): Term[] {
  if (row.kind !== "dict") return [termOf(machine, row, at)];
  if (!row.rest) return [...row.fields.values()].map((value) => termOf(machine, value, at));
  return row.fields.size === 0 ? [row.rest("*", at)] : giveUp();
}

function keysOf(
  call: Call,
  rows: Rows,
  by: readonly Value[],
  direction: (index: number) => Omit<Key, "term">,
): Key[] {
  return by.map((column, index) => ({ term: columnTerm(call, rows, column), ...direction(index) }));
}

/** An option given once for all keys, or as a list with one for each. */
function flags(call: Call, keyword: string, fallback: boolean): (index: number) => boolean {
  const given = itemsOf(argument(call, -1, keyword)).map((value) => Boolean(scalar(value) ?? giveUp()));
  return (index) => given.at(index) ?? given.at(0) ?? fallback;
}
