import * as json from "jsonc-parser";
import { configLimits, keyFault, refused, tooDeep } from "./document.js";
import type { Document, Node, Span, SyntaxFault } from "./document.js";

/** JSON, with comments and trailing commas allowed. */
export function parseJson(text: string): Document {
  if (depthOf(text) > configLimits.depth) return refused(text, tooDeep);
  const faults: json.ParseError[] = [];
  const tree = json.parseTree(text, faults, { allowTrailingComma: true, allowEmptyContent: true });
  const errors: SyntaxFault[] = faults.map((fault) => ({
    ...spanOf(fault),
    malformed: true,
    message: `This is not valid JSON: ${json
      .printParseErrorCode(fault.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase()}.`,
  }));

  const convert = (node: json.Node, key?: Span): Node => {
    if (!node.children) return { ...spanOf(node), key };
    const children = new Map<string | number, Node>();
    node.children.forEach((child, index) => {
      if (node.type === "array") return void children.set(index, convert(child));
      const [name, value] = child.children ?? [];
      const span = spanOf(name);
      const message = keyFault(String(name.value), children);
      if (message) errors.push({ ...span, message });
      children.set(
        String(name.value),
        value ? convert(value, span) : { start: span.end, end: span.end, key: span },
      );
    });
    return { ...spanOf(node), key, children };
  };

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return {
    value: tree && json.getNodeValue(tree),
    root: tree ? convert(tree) : { start: 0, end: 0 },
    errors,
    write: ({ path, value }) => {
      // Formatting rewrites the whole line, which a new number does not call for.
      const inPlace = typeof value !== "object" && tree && json.findNodeAtLocation(tree, [...path]);
      return json.applyEdits(text, json.modify(text, [...path], value, inPlace ? {} : { formattingOptions }));
    },
  };
}

function spanOf({ offset, length }: { offset: number; length: number }): Span {
  return { start: offset, end: offset + length };
}

/** Counted before parsing, which recurses. */
function depthOf(text: string): number {
  const scanner = json.createScanner(text, true);
  let [depth, deepest] = [0, 0];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    depth += first === "[" || first === "{" ? 1 : first === "]" || first === "}" ? -1 : 0;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
