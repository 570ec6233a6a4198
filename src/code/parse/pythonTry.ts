import { block, statements } from "./python.js";
import { expression } from "./pythonExpressions.js";
import { spanOf, type Expression, type Statement } from "./syntax.js";
import type { Node } from "./tree.js";

/** A `try` is read as if nothing failed but the conversion of a blank, whose handler may skip or fill it. */
export function tried({ children }: Node): Statement[] {
  const bodies = children.filter(({ type }) => type === "Body");
  const isHandler = (body: Node) => !/^(try|else|finally)$/.test(children[children.indexOf(body) - 1].type);
  const givesValue = ({ type, children, text }: Node) =>
    /^(Assign|Return)Statement$/.test(type) && children.length > 1 && !/\b(None|False|nan)\W*$/.test(text);
  const skips = bodies.some((body) => isHandler(body) && body.children.at(-1)?.type === "ContinueStatement");
  const guarded = (node: Node) => [...(skips ? blankSkips(node) : []), ...statements(node)];
  const followed = [
    ...bodies[0].children.flatMap(guarded),
    ...bodies
      .slice(1)
      .filter((body) => !isHandler(body))
      .flatMap(block),
  ];
  const isRescued = bodies.some((body) => isHandler(body) && body.children.some(givesValue));
  return isRescued ? [{ kind: "rescued", ...spanOf(bodies[0]) }, ...followed] : followed;
}

/** `if row["a"] == "": continue`, for each `float(row["a"])` that a simple statement is sure to reach. */
function blankSkips(node: Node): Statement[] {
  const { type, children, text, from, to } = node;
  if (
    /^(Body|Conditional|Lambda)|Comprehension/.test(type) ||
    (type === "BinaryExpression" && /\b(and|or)\b/.test(text))
  )
    return [];
  // A cell that is converted where it stands would have two types from here on.
  if (type === "AssignStatement" && children[0].type === "MemberExpression") return [];
  if (type !== "CallExpression" || !/^(float|int)\(\w+\[["'][^"']*["']\]\)$/.test(text))
    return children.flatMap(blankSkips);
  const right: Expression = { kind: "literal", value: "", from, to };
  const test: Expression = {
    kind: "binary",
    operator: "==",
    left: expression(children[1].children[0]),
    right,
    from,
    to,
  };
  return [{ kind: "if", test, yes: [{ kind: "continue", from, to }], no: [], from, to }];
}
