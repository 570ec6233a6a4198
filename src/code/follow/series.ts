import type { Blanks, RankMethod, Rounding, Statistic, Term, Tidying } from "../pipeline.js";
import {
  arithmetic,
  choice,
  complete,
  constant,
  filled,
  isNotBlank,
  not,
  populationOf,
  position,
  same,
  unnamed,
} from "../terms.js";
import { lookup } from "./access.js";
import { argument, choose, flag, giveUp, handlers, isFunction, itemsOf, option, required } from "./call.js";
import { rowsOf, termArgument, type Call, type Handler } from "./call.js";
import { combine } from "./columns.js";
import { asType } from "./conversions.js";
import { frameMethods } from "./frames.js";
import { termOf } from "./machine.js";
import { binary, escaped, matching, membership, unary } from "./operators.js";
import { forget, isNamed, sizeOf, sorted } from "./rows.js";
import { isTerm, open, scalar, type Value } from "./values.js";

const operators = {
  ge: ">=",
  gt: ">",
  le: "<=",
  lt: "<",
  eq: "==",
  ne: "!=",
  add: "+",
  sub: "-",
  mul: "*",
  div: "/",
};

/** The methods of one column, one Polars expression or one cell. */
export const seriesMethods = handlers({
  [Object.keys(operators).join(" ")]: (call) =>
    binary(call.machine, choose(call.name, operators), call.self, required(call, 0), call.at),
  "between is_between": (call) => {
    const sides = {
      both: [">=", "<="],
      left: [">=", "<"],
      right: [">", "<="],
      neither: [">", "<"],
      none: [">", "<"],
    };
    const [low, high] = choose(option(call, 2, "inclusive", "closed"), sides).map((operator, place) =>
      binary(call.machine, operator, call.self, required(call, place), call.at),
    );
    return binary(call.machine, "&", low, high, call.at);
  },
  "isin is_in": (call) => membership(call.machine, call.self, required(call, 0), call.at),
  "isna isnull is_null is_nan isnan isNaN": (call) =>
    each(call, ([term]) => ({ kind: "blank", of: [term], at: call.at })),
  "notna notnull is_not_null is_not_nan isFinite": (call) =>
    each(call, ([term]) => isNotBlank(term, call.at)),
  not_: (call) => unary(call.machine, "~", call.self, call.at),
  "fillna fill_null fill_nan nan_to_num": (call) =>
    each(
      call,
      ([term, fallback]) => filled(term, fallback, call.at),
      argument(call, 0, "value") ?? constant(0, call.at),
    ),
  "astype cast": (call) => asType(call, call.self, required(call, 0)),
  "round toFixed": (call) => {
    const digits = Number(option(call, 0, "decimals", "ndigits") ?? 0);
    return rounded(call, call.machine.python ? "halfEven" : "halfUp", digits);
  },
  floor: (call) => rounded(call, "floor"),
  ceil: (call) => rounded(call, "ceil"),
  "lower casefold to_lowercase toLowerCase": tidied("lower"),
  "upper to_uppercase toUpperCase": tidied("upper"),
  "strip strip_chars trim": tidied("trim"),
  "startswith starts_with startsWith": (call) =>
    matching(call.machine, call.self, `^${escaped(text(call))}`, call.at),
  "endswith ends_with endsWith": (call) =>
    matching(call.machine, call.self, `${escaped(text(call))}$`, call.at),
  includes: (call) => matching(call.machine, call.self, escaped(text(call)), call.at),
  contains: (call) => {
    const flags = flag(call, "case", true) ? "" : "i";
    const isPlain =
      /^[\p{L}\p{N} |_-]+$/u.test(text(call)) && call.args.length === 1 && !option(call, -1, "na");
    return isPlain ? matching(call.machine, call.self, text(call), call.at, flags) : giveUp();
  },
  "where mask": (call) =>
    each(
      call,
      ([term, test, other]) =>
        choice(call.name === "where" ? not(test, call.at) : test, other, term, call.at),
      required(call, 0, "cond"),
      required(call, 1, "other"),
    ),
  "map replace_strict": (call) => {
    const table = open(required(call, 0));
    if (isFunction(table)) return (frameMethods.get("apply") ?? giveUp())(call);
    const fallback = argument(call, -1, "default");
    return each(call, ([key]) => {
      if (table.kind === "dict")
        return lookup(call.machine, table, key, call.at, fallback && termOf(call.machine, fallback, call.at));
      const statistic = isTerm(table) ? unnamed(table) : giveUp();
      return "over" in statistic && same(statistic.over.within, [key]) ? statistic : giveUp();
    });
  },
  rank: (call) => {
    const rows = rowsOf(call);
    const methods: Record<string, RankMethod> = {
      average: "average",
      min: "min",
      max: "max",
      dense: "dense",
    };
    const method = choose(option(call, rows.library === "polars" ? 0 : -1, "method"), {
      ...methods,
      first: "ordinal",
      ordinal: "ordinal",
    } as const);
    const descending = !flag(call, "ascending", true) || flag(call, "descending");
    const term = termOf(call.machine, rows.item, call.at);
    const over = populationOf(sorted(rows, [{ term, descending, blanks: "last" }]));
    const scale = option(call, -1, "pct") ? "share" : undefined;
    const item: Term = { kind: "rank", of: [term], over, method, scale, at: call.at };
    return rows.grouped ? { ...rows, item, within: [], grouped: false } : { ...rows, item };
  },
  "argsort arg_sort argpartition": (call) => {
    const rows = rowsOf(call, "numpy");
    const key = {
      term: termOf(call.machine, rows.item, call.at),
      descending: flag(call, "descending"),
    };
    const order = [rows.library === "numpy" ? ({ ...key, blanks: "last" } as const) : key];
    const pivot = call.name === "argpartition" ? (option(call, 0, "kth") ?? giveUp()) : undefined;
    const inner = unnamed(key.term);
    // Sorting the sorting order gives each row's place in it.
    if (inner.kind === "position")
      return { ...rows, ...inner.over, item: key.descending ? giveUp() : position(rows, call.at) };
    return {
      ...sorted(rows, order),
      library: "numpy",
      index: undefined,
      item: position(rows, call.at),
      pivot,
    };
  },
  "quantile nanquantile percentile nanpercentile median nanmedian": (call) => {
    const rows = rowsOf(call, "numpy");
    const isMedian = call.name.endsWith("median");
    const given = isMedian ? constant(0.5, call.at) : termArgument(call, 0, "q", "quantile");
    const share = call.name.endsWith("percentile")
      ? arithmetic("/", given, constant(100, call.at), call.at)
      : given;
    const isPolars = rows.library === "polars" && !isMedian;
    const method =
      option(call, rows.library === "numpy" ? -1 : 1, "interpolation", "method") ??
      (isPolars ? "nearest" : undefined);
    const interpolation = choose(method, {
      linear: undefined,
      lower: "lower",
      higher: "higher",
      midpoint: "midpoint",
      nearest: isPolars ? "nearestUp" : "nearest",
      inverted_cdf: "discrete",
    } as const);
    return {
      kind: "quantile",
      of: [measured(call), share],
      over: populationOf(rows),
      interpolation,
      at: call.at,
    };
  },
  "mean nanmean min max std": (call) => {
    const rows = rowsOf(call, "numpy");
    const last = rows.steps.at(-1);
    if (last?.kind === "top" && same(last.order[0].term, rows.item) && !isNamed(call.machine, last))
      forget(call.machine, last);
    // The worst score of the best k.
    if (last?.kind === "top" && call.name === (last.order[0].descending ? "min" : "max")) {
      const over = { ...last, source: rows.source, steps: rows.steps.slice(0, -1) };
      return { kind: "nth", of: [measured(call), last.count], over: populationOf(over), at: call.at };
    }
    const degrees = option(call, -1, "ddof") ?? (rows.library === "numpy" ? 0 : 1);
    const std = choose<Statistic>(degrees, { 0: "populationSd", 1: "sampleSd" });
    const name = choose<Statistic>(call.name, { mean: "mean", nanmean: "mean", min: "min", max: "max", std });
    return { kind: "statistic", of: [measured(call)], over: populationOf(rows), name, at: call.at };
  },
  transform: (call) => {
    const [rows, name] = [rowsOf(call), scalar(call.args.at(0))];
    if (typeof name !== "string") return (frameMethods.get("transform") ?? giveUp())(call);
    const value = (seriesMethods.get(name) ?? giveUp())({ ...call, name, args: call.args.slice(1) });
    return { ...rows, within: [], grouped: false, item: termOf(call.machine, value, call.at) };
  },
  "len size": (call) => sizeOf(rowsOf(call), call.at),
  cumcount: (call) => ({
    ...rowsOf(call),
    item: position(rowsOf(call), call.at),
    within: [],
    grouped: false,
  }),
  unique: (call) => ({
    kind: "groups",
    item: {
      kind: "each",
      of: [termOf(call.machine, call.self, call.at)],
      steps: rowsOf(call).steps,
      at: call.at,
    },
  }),
  "resolve absolute": (call) => call.self,
  joinpath: (call) =>
    call.args
      .flatMap(itemsOf)
      .reduce((path, part) => binary(call.machine, "/", path, part, call.at), call.self),
  with_name: (call) => binary(call.machine, "/", call.self, constant(`../${text(call)}`, call.at), call.at),
});

function each(call: Call, make: (terms: Term[], blanks: Blanks) => Term, ...others: Value[]): Value {
  return combine(call.machine, [call.self, ...others], call.at, make);
}

function rounded(call: Call, how: Rounding, digits = 0): Value {
  return each(call, ([term]) => ({ kind: "round", how, digits, of: [term], at: call.at }));
}

function tidied(how: Tidying): Handler {
  return (call) =>
    call.args.length > 0
      ? giveUp()
      : each(call, ([term]) => ({ kind: "tidy", how, of: [term], at: call.at }));
}

function text(call: Call): string {
  const value = option(call, 0);
  return typeof value === "string" ? value : giveUp();
}

/** What a statistic is taken of. One blank spoils it in NumPy, unless the function is one that skips them. */
function measured(call: Call): Term {
  const rows = rowsOf(call, "numpy");
  const term = termOf(call.machine, rows.item, call.at);
  return /^(pandas|polars)$/.test(rows.library) || call.name.startsWith("nan")
    ? term
    : complete(term, call.at);
}
