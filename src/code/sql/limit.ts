import type { Key, Span, Term } from "../pipeline.js";
import { arithmetic, constant, quote, scalarOf } from "../terms.js";
import { expression } from "./expressions.js";
import { namesFor } from "./query.js";
import { after, blocked, nothing, type Relation, type Script } from "./relation.js";

interface Limit {
  readonly count?: Term;
  readonly percent?: boolean;
  readonly ties?: boolean;
  readonly at: Span;
}

export function topClause(script: Script): Limit | undefined {
  const { tokens } = script;
  const start = tokens.peek();
  if (!tokens.take("TOP")) return undefined;
  const count = expression(namesFor(script, nothing), 6);
  return {
    count,
    percent: tokens.take("PERCENT"),
    ties: tokens.take("WITH", "TIES"),
    at: tokens.since(start),
  };
}

export function limitClause(script: Script): Limit | undefined {
  const { tokens } = script;
  const start = tokens.peek();
  const number = () => expression(namesFor(script, nothing));
  const skips = () =>
    tokens.take("OFFSET") && [scalarOf(number()) !== 0, tokens.take("ROWS") || tokens.take("ROW")][0];
  let isPage = skips();
  if (!tokens.take("LIMIT") && !tokens.take("FETCH", "FIRST") && !tokens.take("FETCH", "NEXT"))
    return isPage ? { at: tokens.since(start) } : undefined;
  const count = number();
  isPage ||= skips() || (tokens.take(",") && Boolean(number())) || tokens.take("PERCENT");
  const ties =
    (tokens.take("ROWS") || tokens.take("ROW")) && !tokens.take("ONLY") && tokens.take("WITH", "TIES");
  return { count: isPage ? undefined : count, ties, at: tokens.since(start) };
}

export function limited(
  script: Script,
  relation: Relation,
  order: readonly Key[],
  { count, percent, ties, at }: Limit,
): Relation {
  if (order.length === 0) return blocked(script, relation, at, true);
  if (!count) {
    const why = quote(script.tokens.text, at);
    return after(script, relation, { kind: "unknown", why, of: [order[0].term], picks: true, at }, [
      "result",
    ]);
  }
  const size: Term = { kind: "size", of: [], over: namesFor(script, relation).rows, at };
  const share = arithmetic("/", arithmetic("*", size, count, at), constant(100, at), at);
  const places: Term = percent
    ? { kind: "round", how: "ceil", digits: 0, of: [share], at }
    : { kind: "round", how: "either", digits: 0, of: [count], at: count.at };
  return after(script, relation, {
    kind: "top",
    order,
    count: places,
    ties: ties ? "all" : undefined,
    within: [],
    at,
  });
}
