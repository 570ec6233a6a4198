import type { Term } from "../pipeline.js";
import { arithmetic, choice, constant, populationOf, position, same, unnamed } from "../terms.js";
import { indexed } from "./access.js";
import {
  argument,
  choose,
  columnTerm,
  giveUp,
  handlers,
  itemsOf,
  option,
  required,
  rowsOf,
  takeNamed,
  termArgument,
} from "./call.js";
import type { Call, Handler, Handlers } from "./call.js";
import { columnOf, combine } from "./columns.js";
import { asNumber, asType, asWhole, asYesOrNo } from "./conversions.js";
import { across, renumbered } from "./frames.js";
import {
  collectionMethods,
  eachGroup,
  joined,
  writtenItems,
  keysBy,
  listMethods,
  listOf,
  ordered,
  spread,
} from "./lists.js";
import { newRef, unfollowed } from "./machine.js";
import { binary, dot } from "./operators.js";
import { allRows, filtered, inStep, reversed, sizeOf, sliced, sorted, top } from "./rows.js";
import { seriesMethods } from "./series.js";
import { list, open, scalar, type Dict, type Rows, type Value } from "./values.js";

const fromNumpy =
  "argsort argpartition quantile nanquantile percentile nanpercentile median nanmedian mean nanmean std min max";

/** The functions of Python, JavaScript and their data libraries, by full name. */
export const functions = handlers({
  "list tuple set frozenset Set Array.from Object.freeze copy.copy": (call) => {
    const value = open(call.args.at(0) ?? list([]));
    if (call.args.length > 1) giveUp();
    if (value.kind === "dict" && /^(list|tuple|set)$/.test(call.name))
      return asMethod(collectionMethods, "keys")(call);
    const isDistinct = /set$/i.test(call.name) && value.kind === "rows";
    if (isDistinct) giveUp();
    return call.name === "list" && value.kind === "rows" ? listOf(call, value) : value;
  },
  "collections.defaultdict Map": (call) =>
    call.name === "Map" && call.args.length > 0 ? giveUp() : { kind: "dict", fields: new Map() },
  dict: (call) => {
    const named: Dict = { kind: "dict", fields: new Map(takeNamed(call)) };
    return [...call.args, named].reduce<Dict>((all, value) => spread(call.machine, all, value, call.at), {
      kind: "dict",
      fields: new Map(),
    });
  },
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
  "float Number parseFloat Number.parseFloat pandas.to_numeric": (call) => asNumber(call, required(call, 0)),
  "int parseInt Number.parseInt Math.trunc": (call) => asWhole(call, required(call, 0)),
  "bool Boolean": (call) => asYesOrNo(call, required(call, 0)),
  "pandas.to_datetime pandas.Timestamp polars.lit": (call) => required(call, 0),
  "str String": (call) =>
    scalar(call.args.at(0)) === undefined ? giveUp() : constant(String(option(call, 0)), call.at),
  "round Math.round numpy.round math.floor Math.floor numpy.floor math.ceil Math.ceil numpy.ceil pandas.isna pandas.notna pandas.isnull pandas.notnull numpy.isnan math.isnan isNaN Number.isNaN Number.isFinite numpy.isin numpy.nan_to_num":
    asMethod(seriesMethods),
  [fromNumpy.replace(/\w+/g, "numpy.$&")]: (call) =>
    asMethod(seriesMethods)({ ...call, args: [asArray(call), ...call.args.slice(1)] }),
  "statistics.median statistics.mean": asMethod(seriesMethods),
  len: (call) => {
    const value = open(required(call, 0));
    if (value.kind === "dict" && !value.rest) return constant(value.fields.size, call.at);
    return value.kind === "list"
      ? constant(value.items.length, call.at)
      : sizeOf(rowsOf(call, "list", value), call.at);
  },
  "sum all any": (call) => {
    if (call.args.length !== 1) giveUp();
    return joined(call, choose(call.name, { sum: "+", all: "&", any: "|" }), writtenItems(call.args[0]));
  },
  "numpy.zeros numpy.zeros_like": (call) => {
    const size = unnamed(termArgument(call, 0));
    const over = size.kind === "size" ? size.over : asArray(call);
    return { ...allRows(over.source, "numpy", constant(0, call.at)), ...populationOf(over) };
  },
  "structuredClone copy.deepcopy": (call) => {
    const value = open(required(call, 0));
    const rows = value.kind === "opaque" ? rowsOf(call, undefined, value) : value;
    return rows.kind === "rows" && rows.item.kind === "ref"
      ? { ...rows, item: newRef(call.machine, open(rows.item)) }
      : rows;
  },
  "min max Math.min Math.max": (call) => {
    if (call.args.length !== 2)
      return call.args.length === 1 && call.named.size === 0 ? asMethod(seriesMethods)(call) : giveUp();
    const [left, right] = [termArgument(call, 0), termArgument(call, 1)];
    const operator = call.name.endsWith("max") ? ">=" : "<=";
    return choice(
      { kind: "compare", operator, of: [left, right], blanks: "varies", at: call.at },
      left,
      right,
      call.at,
    );
  },
  sorted: (call) => {
    const value = open(required(call, 0));
    return value.kind === "groups" ? value : ordered({ ...call, self: call.args[0], args: [] });
  },
  "reversed numpy.flip": (call) => reversed(rowsOf(call, "list", required(call, 0))),
  "numpy.sort": (call) =>
    sorted(asArray(call), [{ term: termArgument(call, 0), descending: false, blanks: "last" }]),
  "filter map": (call) => asMethod(listMethods)({ ...call, args: call.args.toReversed() }),
  "_.filter _.map": asMethod(listMethods),
  "heapq.nlargest heapq.nsmallest": (call) => {
    const rows = listOf(call, required(call, 1));
    const order = keysBy(call, rows, argument(call, 2, "key"), call.name.endsWith("largest"));
    return top(call.machine, sorted(rows, order), { count: termArgument(call, 0) }, call.at);
  },
  "_.orderBy _.sortBy": (call) => {
    const rows = listOf(call, required(call, 0));
    const direction = call.name === "_.orderBy" ? itemsOf(call.args.at(2)).at(0) : undefined;
    const descending = direction !== undefined && (scalar(direction) ?? giveUp()) === "desc";
    return sorted(rows, keysBy(call, rows, itemsOf(required(call, 1)).at(0), descending));
  },
  "_.take itertools.islice": (call) =>
    call.args.length === 2
      ? sliced(call.machine, listOf(call, call.args[0]), { stop: termArgument(call, 1) }, call.at)
      : giveUp(),
  "Object.groupBy Map.groupBy _.groupBy d3.group": (call) => {
    const rows = listOf(call, required(call, 0));
    return {
      ...rows,
      within: keysBy(call, rows, required(call, 1), false).map(({ term }) => term),
      grouped: true,
    };
  },
  "Object.values Object.entries Object.keys": (call) => {
    const value = open(required(call, 0));
    if (value.kind !== "rows" || !value.grouped) return asMethod(collectionMethods)(call);
    return call.name === "Object.keys" ? giveUp() : eachGroup(value, call.name === "Object.entries");
  },
  "d3.descending d3.ascending": (call) => {
    const [left, right] = call.name === "d3.ascending" ? [0, 1] : [1, 0];
    return binary(call.machine, "-", required(call, left), required(call, right), call.at);
  },
  "operator.itemgetter operator.attrgetter": (call) => ({
    kind: "native",
    call: ([row], at) => list(call.args.map((key) => indexed(call.machine, row, [key], at))),
  }),
  enumerate: (call) => {
    const rows = listOf(call, required(call, 0));
    const start = argument(call, 1, "start");
    const place = position(rows, call.at);
    return {
      ...rows,
      item: list([start ? binary(call.machine, "+", place, start, call.at) : place, rows.item]),
    };
  },
  zip: (call) => {
    const lists = call.args.map(open).filter((value) => value.kind === "list");
    if (lists.length > 0 && lists.length === call.args.length)
      return list(
        lists[0].items.map((_, index) => list(lists.map(({ items }) => items.at(index) ?? giveUp()))),
      );
    const all = call.args.map((value) => listOf(call, value));
    return all.length > 0 && all.every((rows) => inStep(rows, all[0]))
      ? { ...all[0], item: list(all.map(({ item }) => item)) }
      : giveUp();
  },
  "range numpy.arange": (call) => {
    const start = call.args.length === 2 ? termArgument(call, 0) : undefined;
    const stop = unnamed(termArgument(call, start ? 1 : 0));
    const fromOne = start && stop.kind === "arithmetic" && stop.operator === "+" && same(stop.of[1], start);
    const size = fromOne ? unnamed(stop.of[0]) : stop;
    if (size.kind !== "size" || (start && !fromOne)) giveUp();
    const place = position(size.over, call.at);
    return {
      ...allRows(
        size.over.source,
        call.name === "range" ? "list" : "numpy",
        start ? arithmetic("+", place, start, call.at) : place,
      ),
      ...size.over,
    };
  },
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
});

/** The result of the first test that passes, from tests and results in turn. */
export function firstCase({ machine, at }: Call, cases: readonly Value[], otherwise: Value): Value {
  const chain = ([test, result, ...rest]: Term[]): Term =>
    result ? choice(test, result, chain(rest), at) : test;
  return combine(machine, [...cases, otherwise], at, chain);
}

/** A function that is a method of its first argument. */
function asMethod(methods: Handlers, fixedName?: string): Handler {
  return (call) => {
    const name = fixedName ?? call.name.replace(/.*\./, "");
    return (methods.get(name) ?? giveUp())({
      ...call,
      name,
      self: required(call, 0),
      args: call.args.slice(1),
    });
  };
}

function asArray(call: Call): Rows {
  return { ...rowsOf(call, "numpy", required(call, 0)), library: "numpy", index: undefined };
}
