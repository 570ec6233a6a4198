import type { Scalar, Span } from "../pipeline.js";

/** The part of Python and JavaScript that the audit reads. A pattern is the expression it looks like. */
export type Expression = Span &
  Readonly<
    | { kind: "literal"; value: Scalar }
    | { kind: "template"; parts: readonly Expression[] }
    | { kind: "name"; name: string }
    | { kind: "member"; object: Expression; name: string }
    | { kind: "index"; object: Expression; keys: readonly Expression[] }
    | { kind: "slice"; start?: Expression; stop?: Expression; step?: Expression }
    | { kind: "call"; callee: Expression; args: readonly Expression[]; named: readonly Named[] }
    | { kind: "spread"; value: Expression }
    | { kind: "unary"; operator: string; value: Expression }
    | { kind: "binary"; operator: string; left: Expression; right: Expression }
    | { kind: "conditional"; test: Expression; yes: Expression; no: Expression }
    | { kind: "list"; items: readonly Expression[] }
    | { kind: "dict"; entries: readonly Entry[] }
    | { kind: "function"; name: string; parameters: readonly Parameter[]; body: readonly Statement[] }
    | { kind: "class"; name: string; base?: Expression; body: readonly Statement[] }
    | { kind: "comprehension"; value: Expression; target: Expression; over: Expression; tests: Expression[] }
    // One that `updates` is Python's `+=` or the like, which changes an array or a list in place.
    | {
        kind: "assign";
        target: Expression;
        value: Expression;
        declares: boolean;
        type?: string;
        updates?: boolean;
      }
    // Whether the statement would raise an error.
    | { kind: "fails"; statement: Statement }
    | { kind: "import"; path: string }
    | { kind: "other"; parts: readonly Expression[] }
  >;

export type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;
export type Named = readonly [name: string, value: Expression];

/** Without a key, the value is spread. In a pattern, `fallback` is the default. */
export interface Entry {
  readonly key?: Expression;
  readonly value: Expression;
  readonly fallback?: Expression;
}

export interface Parameter {
  readonly target: Expression;
  readonly type?: string;
  /** It follows Python's `*`, so that only its name can pass it. */
  readonly keywordOnly?: boolean;
  readonly fallback?: Expression;
}

/** One that `hoists` takes effect from the top of its block. A `local` one declares a name for its block alone. */
export type Statement = Span & { readonly hoists?: boolean; readonly local?: boolean } & Readonly<
    | { kind: "expression"; value: Expression }
    | { kind: "if"; test: Expression; yes: readonly Statement[]; no: readonly Statement[] }
    // Without `over`, the body runs any number of times.
    | { kind: "loop"; target?: Expression; over?: Expression; body: readonly Statement[] }
    | { kind: "return"; value?: Expression }
    | { kind: "continue" | "break" | "raise" }
    // Comes before the statements in its span, whose errors are caught and given `value` instead. It is absent if it is not plain.
    | { kind: "rescued"; value?: Expression }
    | { kind: "global" | "broken"; names: readonly string[] }
  >;

export function spanOf({ from, to }: Span): Span {
  return { from, to };
}

export function definition(name: string, value: Expression, at: Span): Statement {
  return binding({ kind: "name", name, ...spanOf(at) }, value, at);
}

export function binding(
  target: Expression,
  value: Expression,
  { from, to }: Span,
  more?: Pick<ExpressionOf<"assign">, "type" | "updates">,
): Statement {
  return {
    kind: "expression",
    value: { kind: "assign", target, value, declares: true, ...more, from, to },
    from,
    to,
  };
}

/** A function that returns one expression. */
export function lambda(parameters: readonly Parameter[], value: Expression, { from, to }: Span): Expression {
  return { kind: "function", name: "", parameters, body: [{ kind: "return", value, from, to }], from, to };
}
