import type { Span } from "../pipeline.js";
import { constant } from "../terms.js";
import { namesDisplay, namesReadOnly, namesRows } from "../words.js";
import { arrayFunction, firstCase } from "./arrayFunctions.js";
import { columnTerm, giveUp, isFunction, itemsOf, option, required, unfamiliar } from "./call.js";
import type { Call, Handler } from "./call.js";
import { combine, isSeries } from "./columns.js";
import { columnMethod } from "./frameColumns.js";
import { frameMethod } from "./frames.js";
import { languageFunction } from "./functions.js";
import { collectionMethod, eachGroup, listMethod } from "./lists.js";
import { opaque, termOf, unfollowed, write, type Machine } from "./machine.js";
import { spoil } from "./merge.js";
import { reader } from "./readers.js";
import { asRows, blocked, label, picked, unparsed } from "./rows.js";
import { seriesMethod } from "./series.js";
import { isTerm, open, scalar, type Deferred, type Rows, type Value } from "./values.js";

/** Keywords that change how a result is computed or labelled, and not who is in it. */
const harmless =
  /^(kind|stable|errors|dtype|return_dtype|strict|observed|sort|as_index|group_keys|include_groups|maintain_order|engine)$/;
/** Calls to which even those keywords may matter. */
const readsEveryKeyword = /read|dict|assign|with_col|pipe|filter|array$|to_numpy/;
const mutators =
  /^(append|extend|insert|remove|pop|clear|update|push|unshift|shift|splice|fill|sort|reverse|set|delete|add|discard|setdefault)$/;
const takesByOrder = /^(take|gather|splice|slice|truncate|first|last|nth)$/;
const narrows = /^(sample|merge|join|drop|drop_duplicates|unique|query|filter)$/;

export function isLibraryFunction(path: string): boolean {
  return functionAt(path) !== undefined;
}

function functionAt(path: string): Handler | undefined {
  return languageFunction(path) ?? arrayFunction(path) ?? reader(path);
}

/** Calls a function that the file does not define. `discarded` says that nothing uses its result. */
export function callFunction(call: Call, discarded: boolean): Value {
  return tried(call, functionAt(call.name)) ?? unknownCall(call, discarded);
}

export function callMethod(call: Call, discarded: boolean): Value {
  const { machine, name, self, at } = call;
  const value = open(self);
  if (value.kind === "deferred")
    return tried(call, (own) => deferredMethod(own, value)) ?? unknownMethod(call, discarded);
  if (value.kind === "file")
    return /^(read|toString|trim)$/.test(name) ? value : unknownCall({ ...call, args: [value] }, false);
  const path = scalar(value);
  if (typeof path === "string" && /^(open|read_text)$/.test(name)) return { kind: "file", path };
  if (value.kind === "rows" && value.grouped && /^(items|entries|values)$/.test(name))
    return eachGroup(value, name !== "values");
  const inPlace = scalar(call.named.get("inplace")) === true;
  call.named.delete("inplace");
  const result = tried(call, handlerOf(call)) ?? unknownMethod(call, discarded);
  if (inPlace && self.kind === "ref") write(machine, self, open(result), at);
  return inPlace ? constant(null, at) : result;
}

function handlerOf({ machine, name, self, args, named }: Call): Handler | undefined {
  const value = open(self);
  if (isTerm(value)) return seriesMethod(name);
  if (value.kind !== "rows" && value.kind !== "opaque") return collectionMethod(name);
  const takesFunction = isFunction(args.at(0)) || named.has("key") || named.has("reverse");
  const isList =
    value.kind === "rows" ? value.library === "list" : !machine.python || (name === "sort" && takesFunction);
  if (isList) return listMethod(name);
  const ofFrame = frameMethod(name) ?? columnMethod(name);
  if (value.kind === "opaque") return ofFrame ?? seriesMethod(name);
  return isSeries(value) || name === "cumcount" ? (seriesMethod(name) ?? ofFrame) : ofFrame;
}

/** The handler's result, or nothing if it meets a form of the call that it does not know. */
function tried(call: Call, handler: Handler | undefined): Value | undefined {
  if (!handler) return undefined;
  const noted = call.machine.selections.length;
  const named = new Map<string, Value>();
  for (const [name, value] of call.named)
    if (!harmless.test(name) || readsEveryKeyword.test(call.name)) named.set(name, value);
  try {
    const result = handler({ ...call, named });
    if (named.size === 0) return result;
  } catch (error) {
    if (error !== unfamiliar) throw error;
  }
  call.machine.selections.length = noted;
  return undefined;
}

function deferredMethod(call: Call, self: Deferred): Value {
  const { machine, name, at } = call;
  const { cases } = self;
  if (name === "alias") return { ...self, name: String(option(call, 0, "name") ?? giveUp()) };
  if (cases && /^(when|then|otherwise)$/.test(name) && call.args.length === 1) {
    const given = required(call, 0);
    return name === "otherwise" ? firstCase(call, cases, given) : { ...self, cases: [...cases, given] };
  }
  const named = new Map(call.named);
  call.named.clear();
  const apply = (rows: Rows): Value => {
    if (name !== "over") return callMethod({ ...call, named: new Map(named), self: self.apply(rows) }, false);
    const within = call.args.flatMap(itemsOf).map((key) => columnTerm(call, rows, key));
    return named.size > 0 ? unfollowed(machine, at) : self.apply({ ...rows, within });
  };
  return { kind: "deferred", name: self.name, apply };
}

function unknownMethod(call: Call, discarded: boolean): Value {
  const { machine, name, self, at } = call;
  const value = open(self);
  if (mutators.test(name) && (value.kind !== "rows" || value.library !== "polars")) spoil(machine, self, at);
  if (mutators.test(name))
    for (const item of call.args) label(machine, item, machine.text.slice(at.from, at.to).split("(")[0]);
  if (
    isTerm(value) ||
    value.kind === "deferred" ||
    (value.kind === "rows" && value.library !== "list" && isSeries(value))
  )
    return combine(machine, [value], at, (terms) => unfollowed(machine, at, terms));
  // One row for each department is no longer a table of people; one for each applicant still is.
  const isSummary =
    value.kind === "rows" && value.grouped && !/id\b|name|applicant|candidate/i.test(keyText(machine, value));
  if (value.kind === "rows" && takesByOrder.test(name)) return picked(machine, value, at);
  if (isSummary) return unfollowed(machine, at);
  if (value.kind === "rows" && value.library !== "list" && narrows.test(name))
    if (scalar(call.named.get("how")) !== "left") return picked(machine, value, at, []);
  const loads =
    value.kind === "opaque" && /^(find(Many|All)|fetch|get_?all|list|all|load|read|json)/i.test(name);
  const rows = loads ? undefined : tableIn(machine, value, at);
  return rows ? blocked(machine, rows, at) : unknownCall(call, discarded);
}

function keyText(machine: Machine, { within }: Rows): string {
  return within
    .map((term) => (term.kind === "column" ? term.name : machine.text.slice(term.at.from, term.at.to)))
    .join(" ");
}

function unknownCall({ machine, name, self, args, named, at }: Call, discarded: boolean): Value {
  const receiver = open(self);
  const title = receiver.kind === "opaque" && !name.includes(".") ? `${receiver.path}.${name}` : name;
  const values = [...args, ...named.values()];
  if (namesDisplay(title) && !/sample|head|log\b/.test(discarded ? "" : title))
    return unfollowed(machine, at);
  for (const value of values) {
    if (open(value).kind === "rows") label(machine, value, title);
    if (discarded && !namesReadOnly(title)) spoil(machine, value, at);
  }
  const rows = values
    .flatMap(itemsOf)
    .map((value) => tableIn(machine, open(value), at))
    .find((found) => found !== undefined);
  if (rows && rows.library !== "list" && isSeries(rows))
    return { ...rows, item: unfollowed(machine, at, [termOf(machine, rows.item, at)]) };
  if (rows) return blocked(machine, rows, at);
  const cells = values.map(open).filter((value) => isTerm(value) && scalar(value) === undefined);
  if (machine.row) return unfollowed(machine, at, cells.filter(isTerm));
  return opaque(machine, "", [
    title,
    ...values
      .map(scalar)
      .filter((value) => typeof value === "string" && value.length < 200)
      .map(String),
  ]);
}

/** The rows that a value certainly or probably is. */
function tableIn(machine: Machine, value: Value, at: Span): Rows | undefined {
  if (value.kind === "file") return unparsed(machine, value.path, at);
  if (value.kind === "groups") return tableIn(machine, open(value.item), at);
  return value.kind !== "opaque" || value.source.names.some(namesRows) ? asRows(machine, value) : undefined;
}
