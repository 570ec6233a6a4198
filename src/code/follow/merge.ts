import type { Span, Term } from "../pipeline.js";
import { bounded, choice, constant, named, quote, scalarOf, unknown, unnamed } from "../terms.js";
import { namesRows } from "../words.js";
import { attempt, held, write, type Machine, type Write } from "./machine.js";
import { asRows, blocked, inStep } from "./rows.js";
import { isEmpty, isTerm, list, open, type Collected, type Dict, type Value } from "./values.js";

export interface Outcome {
  readonly flow: "next" | "return" | "continue" | "break" | "raise";
  readonly value?: Value;
}

/** Follows both sides of a branch, and leaves each variable as a choice between them. */
export function branch(
  machine: Machine,
  test: Term,
  sides: readonly [() => Outcome, () => Outcome],
  at: Span,
): Outcome {
  const known = scalarOf(test);
  if (known !== undefined) return sides[known ? 0 : 1]();
  machine.guards.push(test);
  const [yes, no] = sides.map((side) => attempt(machine, side));
  machine.guards.pop();
  // A check that raises an error selects nobody.
  const survivor = yes.result.flow === "raise" ? no : no.result.flow === "raise" ? yes : undefined;
  for (const [ref, entry] of survivor?.writes ?? new Map([...no.writes, ...yes.writes])) {
    const [ours, theirs] = [yes, no].map(({ writes }) => writes.get(ref)?.after ?? ref.value);
    write(machine, ref, survivor ? entry.after : merged(machine, test, [ours, theirs], entry.at), entry.at);
  }
  if (survivor) return survivor.result;
  const flows = [yes.result.flow, no.result.flow];
  if (!flows.includes("return")) return { flow: flows.includes("break") ? "break" : "next" };
  const [ours, theirs] = [yes, no].map(({ result }) => result.value ?? constant(null, at));
  return { flow: "return", value: merged(machine, test, [ours, theirs], at) };
}

/** Applies a change that may have happened any number of times, so that only what it touched is lost. */
export function doubt(machine: Machine, { ref, after, at }: Write, why: string): void {
  const test = unknown(`${quote(machine.text, at)}, ${why}`, at);
  const spoilt =
    ref.value.kind === "unset" && isTerm(after) ? test : merged(machine, test, [after, ref.value], at);
  write(machine, ref, spoilt, at);
}

/** A value after something unknown may have changed it in place. */
export function spoil(machine: Machine, target: Value, at: Span, why = quote(machine.text, at)): void {
  const value = open(target);
  if (value.kind === "bucket") return spoil(machine, value.owner, at, why);
  const rows =
    value.kind !== "opaque" || value.source.names.some(namesRows) ? asRows(machine, value) : undefined;
  if (rows) write(machine, target, blocked(machine, rows, at, why), at);
  else if (value.kind === "dict")
    write(machine, target, { ...value, fields: new Map(), rest: () => unknown(why, at) }, at);
  else if (value.kind === "list" || value.kind === "collected") write(machine, target, unknown(why, at), at);
}

/** One value for both sides of a test. An object keeps an identity, so that later changes to it are seen. */
function merged(machine: Machine, test: Term, values: readonly [Value, Value], at: Span, depth = 0): Value {
  const value = either(machine, test, values, at, depth);
  return !isTerm(value) && values.some(({ kind }) => kind === "ref") ? held(machine, "", value) : value;
}

function either(
  machine: Machine,
  test: Term,
  values: readonly [Value, Value],
  at: Span,
  depth: number,
): Value {
  const [yes, no] = values.map(open);
  if (yes === no) return values[0];
  if (isTerm(yes) && isTerm(no)) return bounded(choice(test, yes, no, at));
  if (yes.kind === "collected" || no.kind === "collected") return collected(machine, test, [yes, no], at);
  const isAbsent = (value: Value) => value.kind === "unset" || (isTerm(value) && scalarOf(value) === null);
  if (no.kind === "unset" || (yes.kind === "rows" && (isAbsent(no) || isEmpty(no)))) return values[0];
  if (yes.kind === "unset" || (no.kind === "rows" && (isAbsent(yes) || isEmpty(yes)))) return values[1];
  const plain = unnamed(test);
  const why =
    plain.kind === "unknown" ? plain.why : `${quote(machine.text, at)}, which runs only under a condition`;
  const inner = (left: Value, right: Value) => merged(machine, test, [left, right], at, depth + 1);
  if (depth > 4) return unknown(why, at, [test]);
  if (yes.kind === "dict" && no.kind === "dict") return mergedFields(yes, no, inner, unknown(why, at));
  if (yes.kind === "list" && no.kind === "list" && yes.items.length === no.items.length)
    return list(yes.items.map((item, index) => inner(item, no.items[index])));
  const [ours, theirs] = [yes, no].map((value) => asRows(machine, value));
  const rows = yes.kind === "rows" ? ours : no.kind === "rows" ? theirs : ours && theirs;
  if (!rows) return unknown(why, at, [test]);
  if (ours && theirs && inStep(ours, theirs)) return { ...rows, item: inner(ours.item, theirs.item) };
  const earlier =
    ours?.source === theirs?.source && theirs && theirs.steps.length < rows.steps.length ? theirs : rows;
  return blocked(machine, earlier, at, why, [test]);
}

function mergedFields(yes: Dict, no: Dict, merge: (yes: Value, no: Value) => Value, lacking: Term): Dict {
  const field = ({ fields, rest }: Dict, name: string) => {
    const original = rest?.(name, lacking.at) ?? lacking;
    return fields.get(name) ?? (original.kind === "column" ? { ...original, optional: true } : original);
  };
  const names = new Set([...yes.fields.keys(), ...no.fields.keys()].map(String));
  const fields = [...names].map((name) => {
    const [ours, theirs] = [field(yes, name), field(no, name)];
    const value = merge(ours, theirs);
    return [name, ours !== theirs && isTerm(value) ? named(name, value) : value] as const;
  });
  return { kind: "dict", fields: new Map(fields), rest: yes.rest === no.rest ? yes.rest : () => lacking };
}

function collected(machine: Machine, test: Term, sides: readonly Value[], at: Span): Value {
  const [yes, no] = sides.map((side): Collected | undefined =>
    side.kind === "collected"
      ? side
      : isEmpty(side)
        ? { kind: "collected", test: constant(false, at), at }
        : undefined,
  );
  if (!yes || !no) return unknown(quote(machine.text, at), at);
  const item = yes.item && no.item ? merged(machine, test, [yes.item, no.item], at) : (yes.item ?? no.item);
  return {
    kind: "collected",
    test: choice(test, yes.test, no.test, at),
    item,
    key: yes.key ?? no.key,
    at: test.at,
  };
}
