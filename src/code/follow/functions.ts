import { arithmetic, choice, constant, position, same, unnamed } from "../terms.js";
import { indexed } from "./access.js";
import { argument, asMethod, choose, giveUp, handlers, itemsOf } from "./call.js";
import { option, required, rowsOf, takeNamed, termArgument } from "./call.js";
import { asNumber, asWhole, asYesOrNo } from "./conversions.js";
import {
  collectionMethod,
  eachGroup,
  joined,
  keysBy,
  listMethod,
  listOf,
  ordered,
  spread,
  writtenItems,
} from "./lists.js";
import { newRef, write } from "./machine.js";
import { binary } from "./operators.js";
import { allRows, inStep, reversed, sizeOf, sliced, sorted, top } from "./rows.js";
import { asSeriesMethod } from "./series.js";
import { list, open, scalar, type Dict } from "./values.js";

/** The functions of Python, JavaScript and their libraries for lists, by full name. */
export const languageFunction = handlers({
  "list tuple set frozenset Set Array.from Object.freeze copy.copy": (call) => {
    const value = open(call.args.at(0) ?? list([]));
    if (call.args.length > 1) giveUp();
    if (value.kind === "dict" && /^(list|tuple|set)$/.test(call.name))
      return asMethod(collectionMethod, "keys")(call);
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
  "Object.assign": (call) => {
    const [target, first] = [required(call, 0), open(required(call, 0))];
    if (first.kind !== "dict") giveUp();
    const result = call.args
      .slice(1)
      .reduce<Dict>((all, value) => spread(call.machine, all, value, call.at), first);
    write(call.machine, target, result, call.at);
    return target.kind === "ref" ? target : result;
  },
  "float Number parseFloat Number.parseFloat pandas.to_numeric": (call) => asNumber(call, required(call, 0)),
  "int parseInt Number.parseInt Math.trunc": (call) => asWhole(call, required(call, 0)),
  "bool Boolean": (call) => asYesOrNo(call, required(call, 0)),
  "str String": (call) =>
    scalar(call.args.at(0)) === undefined ? giveUp() : constant(String(option(call, 0)), call.at),
  "round Math.round math.floor Math.floor math.ceil Math.ceil math.isnan isNaN Number.isNaN Number.isFinite":
    asSeriesMethod,
  "statistics.median statistics.mean": asSeriesMethod,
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
  "structuredClone copy.deepcopy": (call) => {
    const value = open(required(call, 0));
    const rows = value.kind === "opaque" ? rowsOf(call, undefined, value) : value;
    return rows.kind === "rows" && rows.item.kind === "ref"
      ? { ...rows, item: newRef(call.machine, open(rows.item)) }
      : rows;
  },
  "min max Math.min Math.max": (call) => {
    if (call.args.length !== 2)
      return call.args.length === 1 && call.named.size === 0 ? asSeriesMethod(call) : giveUp();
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
  "filter map": (call) => asMethod(listMethod)({ ...call, args: call.args.toReversed() }),
  "_.filter _.map": (call) => asMethod(listMethod)(call),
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
    if (value.kind !== "rows" || !value.grouped) return asMethod(collectionMethod)(call);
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
  "functools.partial": (call) => {
    const [callee, fixed] = [required(call, 0), takeNamed(call)];
    return {
      kind: "native",
      call: (args, _, named) =>
        call.invoke(callee, [...call.args.slice(1), ...args], new Map([...fixed, ...named])),
    };
  },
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
});
