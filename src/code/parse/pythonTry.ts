import { block } from "./python.js";
import { expression } from "./pythonExpressions.js";
import { spanOf, type Expression, type Statement } from "./syntax.js";
import type { Node } from "./tree.js";

/** More statements than this are a whole program, and not the work on one row. */
const longest = 30;

/** A `try` is read as if nothing failed but the conversion of a blank, whose handler may skip or fill it. */
export function tried({ children }: Node): Statement[] {
  const [body, ...others] = children.filter(({ type }) => type === "Body");
  const after = (keyword: string) =>
    others.filter((each) => children[children.indexOf(each) - 1].type === keyword);
  const handlers = others.filter((each) => ![...after("else"), ...after("finally")].includes(each));
  const continues = (handler: Node) => handler.children.at(-1)?.type === "ContinueStatement";
  const passes = (handler: Node) =>
    !/\breturn\b/.test(body.text) &&
    handler.children.every(({ type }) => /^(:|(Pass|Expression|Update)Statement)$/.test(type));
  const skipping = handlers.find(continues) ?? handlers.find(passes);
  const [own, rest] = [block(body), after("else").flatMap(block)];
  return [
    {
      kind: "rescued",
      value: supplied(
        handlers.filter((each) => !continues(each)),
        body,
      ),
      ...spanOf(body),
    },
    ...(skipping && own.length <= longest ? guarded(own, rest, block(skipping)) : [...own, ...rest]),
    ...after("finally").flatMap(block),
  ];
}

/** What the handlers give in place of a number: None if nothing, and nothing if it is not plain. */
function supplied(handlers: readonly Node[], { from, to }: Node): Expression | undefined {
  const givesValue = ({ type, children, text }: Node) =>
    /^(Assign|Return)Statement$/.test(type) && children.length > 1 && !/\b(None|False|nan)\W*$/.test(text);
  const given = handlers.flatMap(({ children }) =>
    children.filter(givesValue).flatMap((each) => each.children.slice(-1)),
  );
  if (given.length === 0) return { kind: "literal", value: null, from, to };
  return given.length === 1 && /^-?[\w.]+$/.test(given[0].text) ? expression(given[0]) : undefined;
}

/** The statements and `then` some more, with the handler in their place from the first that fails. */
function guarded(
  body: readonly Statement[],
  then: readonly Statement[],
  handler: readonly Statement[],
): Statement[] {
  const goesOn = handler.at(-1)?.kind !== "continue";
  return body.reduceRight(
    (rest: Statement[], statement): Statement[] => {
      const at = spanOf(statement);
      const isBranch = statement.kind === "if";
      const risk: Statement = isBranch ? { kind: "expression", value: statement.test, ...at } : statement;
      const inner = (side: readonly Statement[]) =>
        side.length <= longest ? guarded(side, [], handler) : side;
      const own = isBranch ? { ...statement, yes: inner(statement.yes), no: inner(statement.no) } : statement;
      const check = {
        kind: "if",
        test: { kind: "fails", statement: risk, ...at },
        yes: handler,
        ...at,
      } as const;
      // A variable that keeps its None is as blank as the cell.
      const setsName =
        own.kind === "expression" && own.value.kind === "assign" && own.value.target.kind === "name";
      if (goesOn && setsName) return [own, { ...check, no: rest }];
      return goesOn ? [{ ...check, no: [own, ...rest] }] : [{ ...check, no: [] }, own, ...rest];
    },
    [...then],
  );
}
