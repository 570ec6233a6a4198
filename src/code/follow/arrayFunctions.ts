import type { Term } from "../pipeline.js";
import { choice, constant, populationOf, position, unnamed } from "../terms.js";
import { argument, columnTerm, giveUp, handlers, itemsOf } from "./call.js";
import { option, required, rowsOf, termArgument } from "./call.js";
import type { Call } from "./call.js";
import { columnOf, combine } from "./columns.js";
import { asType } from "./conversions.js";
import { across } from "./frameColumns.js";
import { unfollowed } from "./machine.js";
import { binary, dot } from "./operators.js";
import { allRows, filtered, renumbered, sizeOf, sorted } from "./rows.js";
import { asSeriesMethod } from "./series.js";
import { list, open, type Rows, type Value } from "./values.js";

const fromNumpy =
  "argsort argpartition quantile nanquantile percentile nanpercentile median nanmedian mean nanmean std min max";

/** The functions of NumPy, pandas and Polars, by full name. */
export const arrayFunction = handlers({
  "numpy.array numpy.asarray": (call) => {
    const [value, type] = [required(call, 0), argument(call, 1, "dtype")];
    if (open(value).kind === "rows") return asType(call, asArray(call), type);
    return open(value).kind === "list" ? list(itemsOf(value).map((item) => asType(call, item, type))) : value;
  },
  "pandas.Series": (call) => {
    const value = call.args.length === 1 ? open(call.args[0]) : giveUp();
    return value.kind === "rows" && !value.index ? renumbered({ ...value, library: "pandas" }) : value;
  },
  "pandas.DataFrame polars.DataFrame polars.from_pandas": (call) => {
    const rows = rowsOf(call, "list", required(call, 0, "data"));
    const frame = { ...rows, item: open(rows.item), index: undefined };
    if (frame.item.kind !== "dict") giveUp();
    return call.name.startsWith("pandas")
      ? renumbered({ ...frame, library: "pandas" })
      : { ...frame, library: "polars" };
  },
  [fromNumpy.replace(/\w+/g, "numpy.$&")]: (call) =>
    asSeriesMethod({ ...call, args: [asArray(call), ...call.args.slice(1)] }),
  "numpy.zeros numpy.zeros_like": (call) => {
    const size = unnamed(termArgument(call, 0));
    const over = size.kind === "size" ? size.over : asArray(call);
    return { ...allRows(over.source, "numpy", constant(0, call.at)), ...populationOf(over) };
  },
  "numpy.sort": (call) =>
    sorted(asArray(call), [{ term: termArgument(call, 0), descending: false, blanks: "last" }]),
  "numpy.where numpy.nonzero numpy.flatnonzero": (call) => {
    if (call.args.length === 3)
      return combine(call.machine, call.args, call.at, ([test, yes, no]) => choice(test, yes, no, call.at));
    const rows = asArray(call);
    const places = {
      ...filtered(call.machine, rows, termArgument(call, 0), call.at),
      item: position(rows, call.at),
    };
    return call.name === "numpy.flatnonzero" ? places : list([places]);
  },
  "numpy.select": (call) => {
    const [tests, results] = [
      itemsOf(required(call, 0, "condlist")),
      itemsOf(required(call, 1, "choicelist")),
    ];
    const cases = tests.flatMap((test, index) => [test, results.at(index) ?? giveUp()]);
    return firstCase(call, cases, argument(call, 2, "default") ?? constant(0, call.at));
  },
  "numpy.logical_and": (call) => binary(call.machine, "&", required(call, 0), required(call, 1), call.at),
  "numpy.logical_or": (call) => binary(call.machine, "|", required(call, 0), required(call, 1), call.at),
  "numpy.dot": (call) => dot(call.machine, required(call, 0), required(call, 1), call.at),
  "polars.col": (call) => {
    const name = option(call, 0);
    if (typeof name !== "string" || call.args.length > 1) giveUp();
    return { kind: "deferred", name, apply: (rows) => columnOf(call.machine, rows, name, call.at) };
  },
  "polars.len": (call) => ({ kind: "deferred", apply: (rows) => sizeOf(rows, call.at) }),
  "polars.when": (call) => ({
    kind: "deferred",
    cases: call.args.length === 1 ? call.args : giveUp(),
    apply: () => unfollowed(call.machine, call.at),
  }),
  "polars.sum_horizontal polars.mean_horizontal": (call) => ({
    kind: "deferred",
    apply: (rows) => ({
      ...rows,
      item: across(
        call,
        call.args.flatMap(itemsOf).map((value) => columnTerm(call, rows, value)),
      ),
    }),
  }),
  "numpy.round numpy.floor numpy.ceil numpy.isnan numpy.isin numpy.nan_to_num": asSeriesMethod,
  "pandas.isna pandas.notna pandas.isnull pandas.notnull": asSeriesMethod,
  "pandas.to_datetime pandas.Timestamp polars.lit": (call) => required(call, 0),
});

/** The result of the first test that passes, from tests and results in turn. */
export function firstCase({ machine, at }: Call, cases: readonly Value[], otherwise: Value): Value {
  const chain = ([test, result, ...rest]: Term[]): Term =>
    result ? choice(test, result, chain(rest), at) : test;
  return combine(machine, [...cases, otherwise], at, chain);
}

function asArray(call: Call): Rows {
  return { ...rowsOf(call, "numpy", required(call, 0)), library: "numpy", index: undefined };
}
