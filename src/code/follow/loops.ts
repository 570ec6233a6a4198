import type { Span, Step, Term } from "../pipeline.js";
import { both, constant, isTest, named, not, partsOf, quote, unknown, unnamed } from "../terms.js";
import { noteDecision } from "./columns.js";
import { attempt, newRef, write, type Machine, type Write } from "./machine.js";
import { doubt, type Outcome } from "./merge.js";
import { filtered, label } from "./rows.js";
import { isTerm, open, withField, type Rows, type Value } from "./values.js";

const inLoop = "which changes it in a loop";

/**
 * Follows code that runs any number of times. A first pass finds what it changes; that is put in doubt, and
 * a second pass sees it as any later turn would. Writes that `isExact` claims are left to the caller.
 */
export function repeat<Result>(
  machine: Machine,
  body: () => Result,
  { isExact, why = inLoop }: { isExact?: (entry: Write) => boolean; why?: string } = {},
): { result: Result; exact: Write[] } {
  const noted = machine.selections.length;
  let pass = attempt(machine, body);
  const carried = [...pass.writes.values()].filter(
    (entry) => !isExact?.(entry) || entry.after.kind === "collected",
  );
  if (carried.length > 0) {
    machine.selections.length = noted;
    for (const entry of carried) {
      const { ref, at } = entry;
      if (isExact?.(entry)) write(machine, ref, { kind: "collected", test: constant(false, at), at }, at);
      else doubt(machine, entry, why);
    }
    pass = attempt(machine, body);
  }
  const writes = [...pass.writes.values()];
  for (const entry of writes) if (!isExact?.(entry)) doubt(machine, entry, why);
  return { result: pass.result, exact: writes.filter((entry) => isExact?.(entry)) };
}

/** Follows a loop over rows once, with a row that stands for each of them. */
export function eachRow(machine: Machine, rows: Rows, body: (item: Value) => Outcome, at: Span): Outcome {
  const outer = machine.row;
  const item = rows.item.kind === "dict" ? newRef(machine, rows.item) : rows.item;
  const own = new Set(item.kind === "list" ? item.items : [item]);
  machine.row = rows;
  const { result, exact } = repeat(machine, () => body(item), {
    isExact: ({ ref, after }) => own.has(ref) || after.kind === "collected",
  });
  machine.row = outer;
  const stops = result.flow === "break" || (result.flow === "return" && result.value === undefined);
  const early = stops ? unknown("a loop that stops early", at) : undefined;
  for (const entry of exact) {
    const { ref, after } = entry;
    if (after.kind !== "collected") {
      if (early) doubt(machine, entry, inLoop);
      else keepFields(machine, rows, entry);
    } else if (after.item) {
      const kept = filtered(machine, rows, early ? both(early, after.test, at) : after.test, after.at);
      const groups = after.key && { within: [after.key], grouped: true };
      write(machine, ref, { ...mapped(machine, kept, after.item, at), ...groups }, entry.at);
      label(machine, ref, /[\w$]+/.exec(machine.text.slice(entry.at.from, entry.at.to))?.[0] ?? "");
    }
  }
  return result;
}

/** The rows as a list of new items. */
export function mapped(machine: Machine, rows: Rows, item: Value, at: Span): Rows {
  const [row, before] = [open(item), open(rows.item)];
  const result: Rows = {
    ...rows,
    library: "list",
    index: undefined,
    item: item.kind === "dict" ? newRef(machine, item) : item,
  };
  if (row.kind === "dict")
    for (const [name, value] of row.fields)
      if (isTerm(value) && (before.kind !== "dict" || before.fields.get(name) !== value))
        noteDecision(machine, rows, String(name), value, at);
  return result;
}

/** Keeps the fields that a loop adds to each row. One that it changes is no longer followed. */
function keepFields(machine: Machine, rows: Rows, { ref, before, after, at }: Write): void {
  if (after.kind !== "dict" || before.kind !== "dict") return write(machine, ref, after, at);
  let row = after;
  for (const [key, value] of after.fields) {
    const [name, old] = [String(key), before.fields.get(key)];
    if (value === old || !isTerm(value)) continue;
    const isOld = (term: Term) => term === old || (term.kind === "column" && term.name === name);
    const { set, skips } = pastSkips(value, name);
    const passes = skips.map((skip) => not(skip, skip.at));
    const changes = /^(arithmetic|choice)$/.test(unnamed(set).kind) && partsOf([set]).some(isOld);
    if (changes) {
      const place = unnamed(value).at;
      row = withField(
        row,
        key,
        named(name, unknown(`${quote(machine.text, place)}, ${inLoop}`, place, [value])),
      );
      continue;
    }
    const steps = [...rows.steps, ...passes.map((test): Step => ({ kind: "filter", test, at: test.at }))];
    noteDecision(machine, { ...rows, steps }, name, set, at);
    // A skipped row lacks the field, which as a yes or no is a no.
    const kept = passes.reduce<Term>(
      (inner, test) =>
        isTest(set)
          ? named(name, both(test, inner, inner.at))
          : { kind: "covered", of: [inner, test], at: test.at },
      set,
    );
    row = withField(
      row,
      key,
      rows.steps.length > 0 ? { kind: "scoped", of: [kept], steps: rows.steps, at } : kept,
    );
  }
  write(machine, ref, row, at);
}

/** What a field is set to in rows that are not skipped for a blank, and the tests of other columns that skip. */
function pastSkips(value: Term, name: string): { set: Term; skips: Term[] } {
  const isOwn = (given: Term) => {
    const term = unnamed(given);
    return term.kind === "column" && term.name === name;
  };
  const eitherOf = (test: Term): Term[] => (test.kind === "or" ? test.of.flatMap(eitherOf) : [test]);
  const skips: Term[] = [];
  let set = value;
  for (let term = unnamed(set); term.kind === "choice"; term = unnamed(set)) {
    const tests = eitherOf(term.of[0]);
    if (tests.some((test) => test.kind !== "blank" || test.only) || !isOwn(term.of[1])) break;
    skips.push(...tests.filter(({ of }) => !of.some(isOwn)));
    set = term.of[2];
  }
  return { set: set === value ? value : named(name, set), skips };
}
