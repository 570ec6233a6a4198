import { parser } from "@lezer/python";
import { parseFile } from "./incremental.js";
import { expression, parametersOf, sequence } from "./pythonExpressions.js";
import { tried } from "./pythonTry.js";
import { binding, definition, spanOf, type Expression, type Statement } from "./syntax.js";
import { brokenStatement, childOf, splitAt, type Node } from "./tree.js";

/** A notebook's `%magic` and `!shell` lines are read as comments, but for the statement after `%time`. */
export function parsePython(file: string, text: string): Statement[] {
  // Each replacement is as long as what it replaces, so that places stay as they are.
  const python = /[%!][%a-z]/i.test(text)
    ? text.replace(/^([ \t]*)%time /gm, "$1pass; ").replace(/^([ \t]*)[%!](?=[%a-z])/gim, "$1#")
    : text;
  return parseFile(parser, file, python, statements);
}

export function block(node: Node | undefined): Statement[] {
  return node?.children.flatMap(statements) ?? [];
}

function statements(node: Node): Statement[] {
  if (node.broken) return [brokenStatement(node)];
  const { children, from, to } = node;
  const body = () => block(childOf(node, "Body"));
  const name = () => childOf(node, "VariableName")?.text ?? "";
  switch (node.type) {
    case "ExpressionStatement":
      return [{ kind: "expression", value: sequence(children), from, to }];
    case "AssignStatement":
      return [assignment(node)];
    case "UpdateStatement": {
      const [left, right] = splitAt(children, "UpdateOp").map(sequence);
      const operator = childOf(node, "UpdateOp")?.text.slice(0, -1) ?? "";
      const value: Expression = { kind: "binary", operator, left, right, from, to };
      return [binding(left, value, node, { updates: true })];
    }
    case "IfStatement":
      return conditional(children);
    case "ForStatement": {
      const header = children.slice(children.findIndex(({ type }) => type === "for") + 1);
      const end = header.findIndex(({ type }) => type === "Body");
      const [target, over] = splitAt(header.slice(0, end), "in").map(sequence);
      const otherwise = header.slice(end + 2).flatMap(block);
      const loop: Statement = { kind: "loop", target, over, body: body(), from, to };
      return otherwise.length > 0 ? [loop, { kind: "loop", body: otherwise, from, to }] : [loop];
    }
    case "WhileStatement":
      return [{ kind: "loop", body: body(), from, to }];
    case "MatchStatement":
      return [brokenStatement(node)];
    case "WithStatement": {
      const opened = children.flatMap((child, index) =>
        child.type === "as"
          ? [binding(expression(children[index + 1]), expression(children[index - 1]), node)]
          : [],
      );
      return [...opened, ...body()];
    }
    case "TryStatement":
      return tried(node);
    case "YieldStatement": {
      const list: Expression = { kind: "name", name: yielded, from, to };
      const name = childOf(node, "from") ? "extend" : "append";
      const callee: Expression = { kind: "member", object: list, name, from, to };
      const args = children.slice(1).map(expression);
      return [{ kind: "expression", value: { kind: "call", callee, args, named: [], from, to }, from, to }];
    }
    case "FunctionDefinition": {
      const parameters = parametersOf(childOf(node, "ParamList"));
      return [
        definition(
          name(),
          {
            kind: "function",
            name: name(),
            parameters,
            body: yields(node) ? generator(body(), node) : body(),
            from,
            to,
          },
          node,
        ),
      ];
    }
    case "ClassDefinition": {
      const first = childOf(node, "ArgList")?.children.at(0);
      const base = first && expression(first);
      return [definition(name(), { kind: "class", name: name(), base, body: body(), from, to }, node)];
    }
    case "DecoratedStatement":
    case "StatementGroup":
      return block(node);
    case "ImportStatement":
      return imports(node);
    case "ReturnStatement":
      return [
        { kind: "return", value: children.length > 1 ? sequence(children.slice(1)) : undefined, from, to },
      ];
    case "ContinueStatement":
      return [{ kind: "continue", from, to }];
    case "BreakStatement":
      return [{ kind: "break", from, to }];
    case "RaiseStatement":
      return [{ kind: "raise", from, to }];
    case "ScopeStatement":
      return [{ kind: "global", names: children.slice(1).map(({ text }) => text), from, to }];
    case "DeleteStatement":
      return splitAt(children.slice(1), ",").map((run) =>
        binding(sequence(run), { kind: "other", parts: [], from, to }, node),
      );
    default:
      return [];
  }
}

/** A generator is read as a function that fills a list of this name and returns it. */
const yielded = "(yielded)";

function generator(body: readonly Statement[], { from, to }: Node): Statement[] {
  return [
    definition(yielded, { kind: "list", items: [], from, to }, { from, to }),
    ...body,
    { kind: "return", value: { kind: "name", name: yielded, from, to }, from, to },
  ];
}

function yields({ text, children }: Node): boolean {
  const isOwn = (child: Node) =>
    child.type === "YieldStatement" || (child.type !== "FunctionDefinition" && yields(child));
  return text.includes("yield") && children.some(isOwn);
}

function assignment(node: Node): Statement {
  const type = childOf(node, "TypeDef")?.text;
  const sides = splitAt(
    node.children.filter((child) => child.type !== "TypeDef"),
    "AssignOp",
  ).map(sequence);
  // A bare annotation, as in a dataclass, declares a field.
  if (sides.length === 1) sides.push({ kind: "import", path: "", ...spanOf(node) });
  const value = sides.reduceRight((value, target) => ({
    kind: "assign",
    target,
    value,
    type,
    declares: true,
    ...spanOf(node),
  }));
  return { kind: "expression", value, ...spanOf(node) };
}

function conditional(nodes: readonly Node[]): Statement[] {
  if (nodes.length === 0) return [];
  const [keyword, test, body, ...rest] = nodes;
  if (keyword.type === "else") return block(test);
  const span = { from: keyword.from, to: test.to };
  return [{ kind: "if", test: expression(test), yes: block(body), no: conditional(rest), ...span }];
}

function imports(node: Node): Statement[] {
  const start = node.children.findIndex(({ type }) => type === "import");
  const joined = (nodes: readonly Node[]) => nodes.map(({ text }) => text).join("");
  const module = start > 0 ? `${joined(node.children.slice(1, start))}.` : "";
  return splitAt(node.children.slice(start + 1), ",").map((run) => {
    const [path, alias] = splitAt(run, "as").map(joined);
    const value: Expression = {
      kind: "import",
      path: module + (alias ? path : run[0].text),
      ...spanOf(node),
    };
    return definition(alias ?? run[0].text, value, node);
  });
}
