import type { Blanks, Empty, Span, Term } from "../pipeline.js";
import {
  arithmetic,
  complete,
  constant,
  filled,
  isTest,
  named,
  negative,
  not,
  partsOf,
  scalarOf,
  unnamed,
} from "../terms.js";
import { combine } from "./columns.js";
import { termOf, unfollowed, type Machine } from "./machine.js";
import { asRows, blocked } from "./rows.js";
import { isTerm, list, open, scalar, type Value } from "./values.js";

export function binary(machine: Machine, operator: string, left: Value, right: Value, at: Span): Value {
  const [ours, theirs] = [scalar(left), scalar(right)];
  if (typeof ours === "string" && typeof theirs === "string" && /^[+/]$/.test(operator))
    return constant(operator === "+" ? ours + theirs : `${ours}/${theirs}`, at);
  if (/^(not )?in$/.test(operator)) {
    const test = membership(machine, left, right, at);
    return operator === "in" ? test : unary(machine, "not", test, at);
  }
  const [first, second] = [open(left), open(right)];
  if (/^(or|\|\||\?\?)$/.test(operator) && ours === null) return right;
  if (/^(or|\|\||\?\?)$/.test(operator) && (first.kind === "rows" || second.kind === "list")) return left;
  if (/^[=!]=$/.test(operator) && second.kind === "list")
    return binary(machine, operator === "==" ? "in" : "not in", left, right, at);
  if (operator === "@") return dot(machine, left, right, at);
  if (first.kind === "list" && second.kind === "list" && operator === "+")
    return list([...first.items, ...second.items]);
  if (first.kind === "rows" && first.library === "list") return blocked(machine, first, at);
  if (first.kind === "rows" && operator === "*" && (second.kind === "list" || second.kind === "dict"))
    return weighted(machine, left, right, at);
  return combine(machine, [left, right], at, ([a, b], blanks) =>
    operate(machine, operator, [a, b], blanks, at),
  );
}

export function unary(machine: Machine, operator: string, value: Value, at: Span): Value {
  return combine(machine, [value], at, ([term]) => {
    const known = scalarOf(term);
    if (/^(not|!|~)$/.test(operator)) return known === undefined ? not(term, at) : constant(!known, at);
    if (operator === "+") return numeric(term);
    if (operator !== "-") return unfollowed(machine, at, [term]);
    const isLiteral = term.kind === "constant" && typeof known === "number";
    return isLiteral ? { ...term, value: -known, at } : negative(machine.python ? term : numeric(term), at);
  });
}

/** The cell read as a number. */
export function numeric(term: Term): Term {
  if (term.kind === "column") return term.text ? { ...term, text: false } : term;
  if (term.kind !== "named" && term.kind !== "complete" && term.kind !== "tidy") return term;
  const inner = numeric(term.of[0]);
  return inner === term.of[0] ? term : { ...term, of: [inner] };
}

export function membership(machine: Machine, value: Value, collection: Value, at: Span): Value {
  const opened = open(collection);
  const keys =
    opened.kind === "dict" && !opened.rest
      ? [...opened.fields.keys()].map((key) => constant(key, at))
      : undefined;
  const items = opened.kind === "list" ? opened.items : keys;
  const part = scalar(value);
  if (!items && typeof part === "string" && isTerm(opened))
    return matching(machine, opened, escaped(part), at);
  return combine(machine, [value], at, ([term], blanks) =>
    items
      ? { kind: "among", of: [term, ...items.map((item) => termOf(machine, item, at))], blanks, at }
      : unfollowed(machine, at, [term]),
  );
}

export function matching(machine: Machine, value: Value, pattern: string, at: Span, flags?: string): Value {
  return combine(machine, [value], at, ([term], blanks) => ({
    kind: "matches",
    of: [term],
    pattern,
    flags,
    blanks,
    at,
  }));
}

export function escaped(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** Chosen columns, each times its weight. */
export function weighted(machine: Machine, frame: Value, weights: Value, at: Span): Value {
  const [rows, by] = [asRows(machine, frame), open(weights)];
  const row = rows && open(rows.item);
  if (!rows || row?.kind !== "dict" || row.rest) return unfollowed(machine, at);
  const factors = [...row.fields.keys()].map((name, index) =>
    by.kind === "dict" ? by.fields.get(name) : by.kind === "list" ? by.items.at(index) : undefined,
  );
  const fields = [...row.fields].map(([name, value], index) => {
    const factor = termOf(machine, factors[index] ?? unfollowed(machine, at), at);
    return [name, arithmetic("*", factor, termOf(machine, value, at), at)] as const;
  });
  return { ...rows, item: { kind: "dict", fields: new Map(fields) } };
}

export function dot(machine: Machine, frame: Value, weights: Value, at: Span): Value {
  const rows = open(weighted(machine, frame, weights, at));
  if (rows.kind !== "rows" || rows.item.kind !== "dict") return rows;
  return {
    ...rows,
    item: total(
      [...rows.item.fields.values()].map((value) => termOf(machine, value, at)),
      at,
    ),
  };
}

export function total(terms: readonly Term[], at: Span): Term {
  return terms.reduce((sum, term) => arithmetic("+", sum, term, at), constant(0, at));
}

function operate(
  machine: Machine,
  operator: string,
  operands: readonly [Term, Term],
  blanks: Blanks,
  at: Span,
): Term {
  const [left, right] = operands;
  // JavaScript makes text a number for any arithmetic but +, and to compare it with a number.
  const coerces =
    !machine.python && operator !== "+" && (/^[-*/]$/.test(operator) || !operands.every(holdsText));
  const of = coerces ? ([numeric(left), numeric(right)] as const) : operands;
  switch (operator) {
    case "+":
      // In pandas and NumPy the sum of two masks is a mask.
      if (blanks === "false" && !machine.row && operands.every(isMask)) return { kind: "or", of, at };
      return { kind: "arithmetic", operator, of, at };
    case "-":
    case "*":
    case "/":
      return { kind: "arithmetic", operator, of, at };
    case "//":
      return { kind: "round", how: "floor", digits: 0, of: [arithmetic("/", left, right, at)], at };
    case "<":
    case "<=":
    case ">":
    case ">=":
      return { kind: "compare", operator, of, blanks, at };
    case "==":
    case "===":
    case "is":
      return equality(
        machine,
        operator,
        operator === "==" && typeof scalarOf(right) === "number" ? of : operands,
        blanks,
        at,
      );
    case "!=":
    case "!==":
    case "is not": {
      const equal = operate(machine, operator === "!==" ? "===" : "==", operands, blanks, at);
      return equal.kind === "constant" ? constant(!equal.value, at) : not(equal, at);
    }
    case "and":
    case "&&":
    case "&":
      return { kind: "and", of: operands, at };
    case "or":
    case "||":
    case "|":
      if (scalarOf(right) === 0) return filled(left, right, at);
      return scalarOf(left) ? left : { kind: "or", of: operands, at };
    case "??":
      return scalarOf(left) === undefined ? filled(left, right, at) : left;
    default:
      return unfollowed(machine, at, operands);
  }
}

const counts = "(1 or 0)";

/** A test that the code has made a number. It is the same test, but adds up as a number does. */
export function counted(test: Term): Term {
  return named(counts, test);
}

function isMask(term: Term): boolean {
  return term.kind === "named" ? term.name !== counts && isMask(term.of[0]) : isTest(term);
}

function holdsText(term: Term): boolean {
  return typeof scalarOf(term) === "string" || numeric(term) !== term;
}

function equality(
  machine: Machine,
  operator: string,
  [left, right]: readonly [Term, Term],
  blanks: Blanks,
  at: Span,
): Term {
  const [ours, theirs] = [scalarOf(left), scalarOf(right)];
  if (ours !== undefined)
    return theirs === undefined
      ? equality(machine, operator, [right, left], blanks, at)
      : constant(ours === theirs, at);
  if (theirs === null || theirs === "") {
    // In pandas a blank is NaN, which equals neither.
    const missesBlanks = blanks === "false" && partsOf([left]).some(({ kind }) => kind === "column");
    const strictly = machine.text.startsWith("undefined", unnamed(right).at.from) ? "absent" : "null";
    const only: Empty[] = theirs === "" ? ["text"] : operator === "===" ? [strictly] : ["null", "absent"];
    return {
      kind: "blank",
      of: [missesBlanks ? complete(left, at) : left],
      ...(blanks === "varies" && { only }),
      at,
    };
  }
  return { kind: "among", of: [left, right], blanks, at };
}
