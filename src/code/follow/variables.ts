import type { Expression, ExpressionOf } from "../parse/syntax.js";
import type { Span } from "../pipeline.js";
import { constant, named } from "../terms.js";
import { indexed, member, store } from "./access.js";
import { noteDecision } from "./columns.js";
import { evaluate, indexer } from "./expressions.js";
import { held, newRef, opaque, unfollowed, write, type Machine } from "./machine.js";
import { spoil } from "./merge.js";
import { label } from "./rows.js";
import { isTerm, open, scalar, unset, type Ref, type Scope, type Value } from "./values.js";

const aliases = new Map([
  ["pd", "pandas"],
  ["np", "numpy"],
  ["pl", "polars"],
]);
// Paths are read relative to the file, so its own place is all that these need to say.
const places = new Map([
  ["__name__", "__main__"],
  ["__file__", "./_"],
  ["__filename", "./_"],
  ["__dirname", "."],
]);

export function innerScope(machine: Machine, parent?: Scope): Scope {
  return { variables: new Map(), parent, born: machine.clock };
}

export function find(scope: Scope | undefined, name: string): Ref | undefined {
  return scope && (scope.variables.get(name) ?? find(scope.parent, name));
}

export function variable(machine: Machine, scope: Scope, name: string, at: Span): Value {
  const found = find(scope, name);
  if (found && found.value !== unset) return found.value;
  const place = places.get(name);
  if (place) return constant(place, at);
  if (name === "import.meta")
    return {
      kind: "dict",
      fields: new Map([
        ["url", constant("./_", at)],
        ["dirname", constant(".", at)],
      ]),
    };
  if (found) return unfollowed(machine, at);
  if (scope.parent) return variable(machine, scope.parent, name, at);
  const global = { ...newRef(machine, opaque(machine, aliases.get(name) ?? name, [name])), born: 0 };
  scope.variables.set(name, { kind: "ref", value: global, born: 0 });
  return global;
}

type Assignment = Span & Pick<ExpressionOf<"assign">, "target" | "declares" | "type" | "updates">;

/** Binds a name, a pattern, a field or a column. With `naming`, the name tells what the value is. */
export function assign(machine: Machine, scope: Scope, node: Assignment, value: Value, naming = true): Value {
  const { target } = node;
  const at: Span = { from: node.from, to: node.to };
  const part = (inner: Expression, item: Value) =>
    assign(machine, scope, { ...node, target: inner }, item, naming);
  const read = (inner: Expression) => evaluate(machine, scope, inner);
  const opened = open(value);
  if (target.kind === "name") {
    const { name } = target;
    if (naming || opened.kind === "opaque") label(machine, value, name);
    if (node.type && opened.kind === "opaque") label(machine, value, node.type);
    const item = naming && value.kind === "rows" && isTerm(value.item) ? named(name, value.item) : undefined;
    if (item && value.kind === "rows") noteDecision(machine, value, name, item, at);
    const existing = node.declares ? scope.variables.get(name) : find(scope, name);
    const ref = existing ?? { kind: "ref", value: unset, born: scope.born };
    if (!existing) scope.variables.set(name, ref);
    const kept = item && value.kind === "rows" ? { ...value, item } : value;
    const old = open(ref);
    const isShared =
      node.updates && (old.kind === "list" || (old.kind === "rows" && old.library !== "polars"));
    if (isShared && ref.value.kind === "ref") write(machine, ref.value, open(kept), at);
    else write(machine, ref, held(machine, name, kept), at);
    return ref.value;
  }
  if (target.kind === "list")
    target.items.forEach((inner, index) => {
      const isKnown =
        opened.kind === "list" && !target.items.slice(0, index + 1).some(({ kind }) => kind === "spread");
      const item = isKnown
        ? indexed(machine, value, [constant(index, at)], at)
        : opened.kind === "rows"
          ? value
          : undefined;
      part(inner.kind === "spread" ? inner.value : inner, held(machine, "", item ?? unfollowed(machine, at)));
      if (opened.kind === "rows") spoil(machine, read(inner), at);
    });
  else if (target.kind === "dict")
    for (const { key, value: inner, fallback } of target.entries) {
      const name = key && String(scalar(read(key)));
      const lacks = name && opened.kind === "dict" && !opened.rest && !opened.fields.has(name);
      part(inner, !name ? opened : fallback && lacks ? read(fallback) : member(machine, value, name, inner));
    }
  else if (target.kind === "member") setAttribute(machine, read(target.object), target.name, value, at);
  else if (target.kind === "index") {
    const { object, via } = indexer(target);
    const [container, keys] = [read(object), target.keys.map(read)];
    const root = rootOf(object);
    if (root.kind === "name" && scalar(keys.at(-1)) === undefined)
      for (const each of [value, ...keys]) label(machine, each, root.name);
    if (container.kind === "ref" && keys.length > 0) store(machine, container, keys, value, at, via);
    // Whether `df["a"][mask] = 1` reaches the frame depends on the version of pandas.
    else spoil(machine, read(root), at);
    const series = open(container);
    if (root.kind === "name" && series.kind === "rows" && isTerm(series.item))
      noteDecision(machine, series, root.name, series.item, at);
  }
  return value;
}

function setAttribute(machine: Machine, object: Value, name: string, value: Value, at: Span): void {
  if (open(object).kind !== "rows" || !/^(columns|index)$/.test(name))
    return store(machine, object, [constant(name, at)], value, at);
  // Names match whatever their case and surrounding space, so tidying them changes nothing.
  const tidies = /=\s*\w+\.columns(\.str\.(strip|lower|upper)\(\))+\s*$/.test(
    machine.text.slice(at.from, at.to),
  );
  if (!tidies) spoil(machine, object, at);
}

function rootOf(node: Expression): Expression {
  return node.kind === "member" || node.kind === "index" ? rootOf(node.object) : node;
}
