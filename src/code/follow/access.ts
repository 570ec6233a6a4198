import type { Span, Term } from "../pipeline.js";
import {
  arithmetic,
  choice,
  constant,
  isTest,
  negative,
  populationOf,
  position,
  same,
  startsWith,
  unnamed,
} from "../terms.js";
import { namesRows } from "../words.js";
import { columnOf, combine, fieldOf, isSeries, termFor, withColumn } from "./columns.js";
import { held, newRef, opaque, termOf, unfollowed, write, type Machine } from "./machine.js";
import { spoil } from "./merge.js";
import {
  asRows,
  blocked,
  filtered,
  forget,
  inStep,
  label,
  picked,
  reversed,
  sizeOf,
  sliced,
} from "./rows.js";
import { isEmpty, isTerm, list, open, scalar, withField } from "./values.js";
import type { Dict, Opaque, Rows, Value } from "./values.js";

/** `target.name` */
export function member(machine: Machine, target: Value, name: string, at: Span): Value {
  const value = open(target);
  switch (value.kind) {
    case "dict": {
      const field = fieldOf(machine, value, name, at);
      return field.kind === "closure" ? { ...field, self: target } : field;
    }
    case "opaque": {
      const isFrame = machine.python && value.source.names.some(namesRows) && !namesRows(name);
      const rows = isFrame || name === "length" ? asRows(machine, value) : undefined;
      return rows ? member(machine, rows, name, at) : memberOfOpaque(machine, value, name);
    }
    case "rows":
      return attribute(machine, value, name, at);
    case "list":
      return name === "length" ? constant(value.items.length, at) : unfollowed(machine, at);
    case "deferred":
      return name === "str"
        ? value
        : combine(machine, [value], at, (terms) => unfollowed(machine, at, terms));
    default: {
      const path = scalar(value);
      if (typeof path === "string" && name === "parent") return constant(`${path}/..`, at);
      return unfollowed(machine, at, isTerm(value) ? [value] : []);
    }
  }
}

export function memberOfOpaque(machine: Machine, owner: Opaque, name: string): Value {
  const child = owner.members.get(name) ?? {
    ...newRef(machine, opaque(machine, `${owner.path}.${name}`, [name], owner)),
    born: owner.row.born,
  };
  owner.members.set(name, child);
  return child;
}

function attribute(machine: Machine, rows: Rows, name: string, at: Span): Value {
  if (name === "length" || name === "height" || (name === "size" && isSeries(rows))) return sizeOf(rows, at);
  if (name === "shape") return list([sizeOf(rows, at), unfollowed(machine, at)]);
  if (rows.library === "list" || /^(columns|empty|size|dtypes|T)$/.test(name)) return unfollowed(machine, at);
  if (name === "str") return rows;
  if (name === "values") return { ...rows, library: "numpy", index: undefined };
  if (name === "index" && rows.index) return { ...rows, index: undefined, item: position(rows.index, at) };
  return columnOf(machine, rows, name, at);
}

/** `target[keys]`, or in pandas `target.loc[keys]` and the like. */
export function indexed(
  machine: Machine,
  target: Value,
  keys: readonly Value[],
  at: Span,
  via?: string,
): Value {
  const [value, key] = [open(target), open(keys[0])];
  const name = scalar(key);
  if (value.kind === "dict") {
    if (name !== undefined) return fieldOf(machine, value, name, at);
    if (!isEmpty(value) && isTerm(key)) return lookup(machine, value, key, at);
  }
  if ((isEmpty(value) || value.kind === "collected") && target.kind === "ref" && machine.row && isTerm(key))
    return { kind: "bucket", owner: target, key };
  if (value.kind === "list" && typeof name === "number")
    return value.items.at(name) ?? unfollowed(machine, at);
  if (value.kind === "opaque" && typeof name === "string" && (!machine.python || namesRows(name)))
    return memberOfOpaque(machine, value, name);
  const rows = asRows(machine, value);
  if (!rows) return unfollowed(machine, at, isTerm(value) ? [value] : []);
  const taken = rowsAt(machine, rows, key, at, via);
  if (keys.length === 1 || open(keys[1]).kind === "slice") return taken;
  if (via === "iloc" && taken.kind === "rows" && taken.steps.length > rows.steps.length)
    return { ...taken, item: unfollowed(machine, at) };
  return via === "iloc" || keys.length > 2
    ? blocked(machine, rows, at)
    : indexed(machine, taken, keys.slice(1), at);
}

function rowsAt(machine: Machine, rows: Rows, key: Value, at: Span, via?: string): Value {
  const name = scalar(key);
  if (typeof name === "string" && !via) return columnOf(machine, rows, name, at);
  if (key.kind === "slice") {
    if (via !== "loc" || !(key.start ?? key.stop)) return sliced(machine, rows, key, at);
    // Labels are places where the rows have just been numbered, and the last label is included.
    return rows.index && inStep(rows.index, rows) && key.stop && Number(scalar(key.stop)) >= 0 && !key.step
      ? sliced(machine, rows, { ...key, stop: arithmetic("+", key.stop, constant(1, at), at) }, at)
      : picked(machine, rows, at);
  }
  if (key.kind === "list") return via ? blocked(machine, rows, at) : projected(machine, rows, key.items, at);
  const place = unnamed(termOf(machine, key, at));
  if (place.kind === "position") {
    const numbered = via === "loc" || via === "at" ? rows.index : rows;
    if (!numbered || !inStep(place.over, numbered)) return blocked(machine, rows, at);
    if (key.kind !== "rows") return rows.item;
    return startsWith(key.steps, rows.steps)
      ? { ...rows, steps: key.steps, order: key.order }
      : blocked(machine, rows, at);
  }
  if (rows.library !== "list" && (key.kind === "rows" || key.kind === "deferred" || isTest(place)))
    return filtered(machine, rows, termFor(machine, rows, key, at), at);
  if (isTerm(key) && isSeries(rows) && (via === "iloc" || !rows.index)) return nth(machine, rows, key, at);
  return isTerm(key) && (name !== undefined || rows.library === "list")
    ? unfollowed(machine, at)
    : blocked(machine, rows, at);
}

/** The value at one place of a sorted series, which code uses as a cut-off. */
function nth(machine: Machine, rows: Rows, index: Term, at: Span): Term {
  const fromEnd = Number(scalar(index)) < 0;
  const place = fromEnd ? negative(index, at) : arithmetic("+", index, constant(1, at), at);
  const over = populationOf(fromEnd ? reversed(rows) : rows);
  return { kind: "nth", of: [termOf(machine, rows.item, at), place], over, at };
}

function projected(machine: Machine, rows: Rows, columns: readonly Value[], at: Span): Rows {
  const names = columns.map(scalar).filter((name) => typeof name === "string");
  if (names.length < columns.length) return rows;
  const fields = names.map((name) => [name, columnOf(machine, rows, name, at).item] as const);
  return { ...rows, item: { kind: "dict", fields: new Map(fields) } };
}

/** A dictionary's value for each row's key. */
export function lookup(machine: Machine, dict: Dict, key: Term, at: Span, fallback?: Term): Term {
  if (dict.rest || dict.fields.size > 100) return unfollowed(machine, at, [key]);
  const among = (keys: Term[]): Term => ({ kind: "among", of: [key, ...keys], blanks: "false", at });
  const cases = [...dict.fields].map(([name, value]) => [constant(name, at), termOf(machine, value, at)]);
  const all = among(cases.map(([name]) => name));
  const last = fallback ?? cases.pop()?.[1] ?? unfollowed(machine, at);
  const value = cases.reduceRight((rest, [name, found]) => choice(among([name]), found, rest, at), last);
  return fallback ? value : { kind: "covered", of: [value, all], at };
}

/** `target[keys] = value`, and `target.name = value`. */
export function store(
  machine: Machine,
  target: Value,
  keys: readonly Value[],
  value: Value,
  at: Span,
  via?: string,
): void {
  const [object, name] = [open(target), scalar(keys.at(-1))];
  if (name !== undefined) label(machine, value, String(name));
  if (object.kind === "dict" && name !== undefined)
    return write(machine, target, withField(object, name, held(machine, String(name), value)), at);
  if (object.kind === "opaque" && typeof name === "string" && (!machine.python || namesRows(name)))
    return write(machine, memberOfOpaque(machine, object, name), open(value), at);
  const rows = asRows(machine, object);
  if (!rows || rows.library === "list") return spoil(machine, target, at);
  const chosen = keys.length === 2 || name === undefined ? open(keys[0]) : undefined;
  const isAll = !chosen || (chosen.kind === "slice" && !chosen.start && !chosen.stop);
  const mask = isAll ? undefined : termFor(machine, rows, chosen, at);
  const test =
    mask && chosen?.kind !== "rows" && !/^(compare|among|and|or|not)$/.test(mask.kind)
      ? unfollowed(machine, at)
      : mask;
  if (chosen && typeof name === "string") label(machine, chosen, name);
  // `x[mask] += 5` reads only the rows that it writes.
  const given = open(value);
  const own =
    given.kind === "rows" && given.steps.length === rows.steps.length + 1 ? given.steps.at(-1) : undefined;
  const isOwn = own?.kind === "filter" && same(own.test, test);
  if (isOwn) forget(machine, own);
  const term = termFor(machine, isOwn ? { ...rows, steps: [...rows.steps, own] } : rows, value, at);
  if (isSeries(rows) && test)
    return write(
      machine,
      target,
      { ...rows, item: choice(test, term, termOf(machine, rows.item, at), at) },
      at,
    );
  if (typeof name !== "string" || isSeries(rows) || (via && keys.length === 1))
    return spoil(machine, target, at);
  write(machine, target, withColumn(machine, rows, name, term, at, test), at);
}
