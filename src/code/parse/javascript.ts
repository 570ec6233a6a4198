import { parser } from "@lezer/javascript";
import { parseFile } from "./incremental.js";
import { expression, nameOf, parameter } from "./javascriptExpressions.js";
import { switched } from "./javascriptSwitch.js";
import { binding, definition, spanOf, type Expression, type Statement } from "./syntax.js";
import { brokenStatement, childOf, splitAt, type Node } from "./tree.js";

const parsers = {
  javascript: parser.configure({ dialect: "jsx" }),
  typescript: parser.configure({ dialect: "ts" }),
  tsx: parser.configure({ dialect: "ts jsx" }),
};

export function parseJavaScript(file: string, text: string, dialect: keyof typeof parsers): Statement[] {
  return hoisted(parseFile(parsers[dialect], file, text, statements));
}

export function block(node: Node | undefined): Statement[] {
  return hoisted(node?.children.flatMap(statements) ?? []);
}

function hoisted(all: readonly Statement[]): Statement[] {
  return [...all.filter(({ hoists }) => hoists), ...all.filter(({ hoists }) => !hoists)];
}

export function statements(node: Node): Statement[] {
  const { children, from, to } = node;
  if (node.type === "Block") return block(node);
  if (node.broken) return [brokenStatement(node)];
  const last = children[children.length - 1];
  switch (node.type) {
    case "ExpressionStatement":
      return last ? [{ kind: "expression", value: expression(last), from, to }] : [];
    case "VariableDeclaration":
      return splitAt(children.slice(1), ",").map((run) => ({
        ...declaration(run, node),
        local: children[0].type !== "var",
      }));
    case "EnumDeclaration": {
      const entries = splitAt(last.children, ",").map((run) => {
        const key: Expression = { kind: "literal", value: run[0].text, ...spanOf(run[0]) };
        // A member without a value of its own is not followed.
        return { key, value: expression(run[run.length - 1]) };
      });
      return [definition(nameOf(node), { kind: "dict", entries, from, to }, node)];
    }
    case "PropertyDeclaration":
      return [
        declaration(children.slice(children.findIndex(({ type }) => type.endsWith("Definition"))), node),
      ];
    case "FunctionDeclaration":
      return [{ ...definition(nameOf(node), expression(node), node), hoists: true }];
    case "MethodDeclaration":
    case "ClassDeclaration":
      return [definition(nameOf(node), expression(node), node)];
    case "ExportDeclaration":
      return /Expression$|^ArrowFunction$/.test(last.type)
        ? [definition("default", expression(last), node)]
        : statements(last);
    case "ImportDeclaration":
      return imports(node);
    case "IfStatement": {
      const [yes, no = []] = splitAt(children.slice(2), "else").map((run) => run.flatMap(statements));
      return [{ kind: "if", test: expression(children[1]), yes: yes ?? [], no, from, to: children[1].to }];
    }
    case "ForStatement":
      return [loop(node)];
    case "WhileStatement":
    case "DoStatement":
    case "LabeledStatement":
      return [{ kind: "loop", body: children.flatMap(statements), from, to }];
    case "SwitchStatement":
      return switched(node);
    case "TryStatement": {
      // Read as if nothing failed: a branch that is always taken, so that its names stay its own.
      const test: Expression = { kind: "literal", value: true, from, to };
      return [
        { kind: "if", test, yes: block(children[1]), no: [], from, to },
        ...block(childOf(node, "FinallyClause")),
      ];
    }
    case "ReturnStatement":
      return [{ kind: "return", value: children.length > 1 ? expression(last) : undefined, from, to }];
    case "ContinueStatement":
      return [{ kind: children.length > 1 ? "break" : "continue", from, to }];
    case "BreakStatement":
      return [{ kind: "break", from, to }];
    case "ThrowStatement":
      return [{ kind: "raise", from, to }];
    default:
      return [];
  }
}

function loop(node: Node): Statement {
  const { from, to } = node;
  const body = statements(node.children[node.children.length - 1]);
  const header = node.children.find(({ type }) => type.endsWith("Spec"));
  const parts = header?.children ?? [];
  if (header?.type === "ForOfSpec") {
    const [target, over] = splitAt(parts, "of").map((run) => expression(run[run.length - 1]));
    return { kind: "loop", target, over, body, from, to };
  }
  const counters = parts
    .flatMap((part) => [part, ...part.children])
    .filter(({ type }) => type === "VariableDefinition");
  if (
    counters.length === 1 &&
    /^\(\s*\w+ (\w+) = 0; \1 < [\w.]+\.length; (\1\+\+|\1 \+= 1)\s*\)$/.test(header?.text ?? "")
  ) {
    const args = [expression(parts[1].children[2])];
    const over: Expression = {
      kind: "call",
      callee: { kind: "import", path: "range", from, to },
      args,
      named: [],
      from,
      to,
    };
    const changesCounter = new RegExp(`\\b${counters[0].text}(\\+\\+|--| [-+]?= )`).test(
      node.text.slice((header?.to ?? from) - from),
    );
    if (!changesCounter) return { kind: "loop", target: expression(counters[0]), over, body, from, to };
  }
  const unknown = counters.map(({ text }) => definition(text, { kind: "other", parts: [], from, to }, node));
  return { kind: "loop", body: [...unknown, ...body], from, to };
}

function declaration(run: readonly Node[], whole: Node): Statement {
  const { target, type, fallback } = parameter(run);
  const value = fallback ?? { kind: "import", path: "", ...spanOf(whole) };
  return binding(target, value, { from: run[0].from, to: run[run.length - 1].to }, { type });
}

function imports(node: Node): Statement[] {
  const module = childOf(node, "String")?.text.slice(1, -1).replace("node:", "") ?? "";
  const imported = (name: string, path: string) =>
    definition(name, { kind: "import", path, ...spanOf(node) }, node);
  return [
    ...node.children
      .filter(({ type }) => type === "VariableDefinition")
      .map(({ text }) => imported(text, module)),
    ...splitAt(childOf(node, "ImportGroup")?.children ?? [], ",").map((run) =>
      imported(run[run.length - 1].text, `${module}.${run[0].text}`),
    ),
  ];
}
