import type { Key, Term } from "../pipeline.js";
import { named, partsOf, same, scalarOf, unnamed } from "../terms.js";
import type { Call } from "./call.js";
import { termOf, unfollowed } from "./machine.js";
import { isTerm, list, open, type Rows, type Value } from "./values.js";

const [first, second] = ["(first)", "(second)"];

/** The order that a JavaScript comparator gives, as far as its keys can be read. */
export function comparatorKeys(call: Call, rows: Rows, comparator: Value): Key[] {
  const result = call.invoke(comparator, [marked(rows.item, first), marked(rows.item, second)]);
  const term = termOf(call.machine, result, call.at);
  const keys = keysOf(term);
  return keys.length > 0 ? keys : [{ term: unfollowed(call.machine, call.at, [term]), descending: false }];
}

/** An item whose every term shows which of the comparator's two arguments it came from. */
function marked(item: Value, side: string, depth = 0): Value {
  const value = open(item);
  if (isTerm(value)) return named(side, value);
  const inner = (part: Value) => marked(part, side, depth + 1);
  if (value.kind === "list" && depth < 4) return list(value.items.map(inner));
  if (value.kind !== "dict" || depth >= 4) return value;
  const { fields, rest } = value;
  return {
    kind: "dict",
    fields: new Map([...fields].map(([name, field]) => [name, inner(field)])),
    rest: rest && ((name, at) => named(side, rest(name, at))),
  };
}

function keysOf(result: Term): Key[] {
  const [term, key] = [unnamed(result), keyOf(result)];
  if (!key) return [];
  if (term.kind === "or") return term.of.flatMap(keysOf);
  const later = term.kind === "choice" ? term.of.slice(1).flatMap(keysOf) : [];
  return [key, ...later.filter((other) => !same(other.term, key.term))];
}

function keyOf(result: Term): Key | undefined {
  const term = unnamed(result);
  if (term.kind === "or") return keyOf(term.of[0]);
  if (term.kind === "arithmetic" && term.operator === "-") return between(term.of, 1);
  if (term.kind !== "choice") return undefined;
  const [test, yes, no] = term.of.map(unnamed);
  if (test.kind === "compare") {
    const sign = Math.sign(Number(scalarOf(yes)));
    const opposes = partsOf([no]).some((part) => Math.sign(Number(scalarOf(part))) === -sign);
    return sign && opposes ? between(test.of, test.operator.startsWith(">") ? sign : -sign) : undefined;
  }
  // `if (a.score !== b.score) return b.score - a.score`, and the like.
  const equality = test.kind === "not" ? unnamed(test.of[0]) : test;
  if (equality.kind !== "among") return same(test, yes) ? keyOf(yes) : undefined;
  const unequal = test.kind === "not" ? yes : no;
  const key = keyOf(unequal);
  const testsKey =
    key &&
    (same(key.term.of[0], equality.of[0]) ||
      (same(unequal, equality.of[0]) && scalarOf(equality.of[1]) === 0));
  return testsKey ? key : undefined;
}

/** The key, where the result has this sign when the left operand is the greater. */
function between([left, right]: readonly [Term, Term], sign: number): Key | undefined {
  const [ours, theirs] = [sideOf(left), sideOf(right)];
  if (!ours || !theirs || ours === theirs || !same(left, right)) return undefined;
  return {
    term: { kind: "twice", of: [left, right], at: left.at },
    descending: (ours === first) !== sign > 0,
  };
}

function sideOf(term: Term): string | undefined {
  const sides = new Set<string>();
  const pending = new Set([term]);
  for (const part of pending) {
    if (part.kind === "named" && [first, second].includes(part.name)) sides.add(part.name);
    else for (const operand of part.of) pending.add(operand);
  }
  return sides.size === 1 ? [...sides][0] : undefined;
}
