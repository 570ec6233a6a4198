import * as yaml from "yaml";
import { configLimits, keyFault, refused, tooDeep } from "./document.js";
import type { Document, Node, Span, SyntaxFault } from "./document.js";
import { writeYaml } from "./yamlWrite.js";

export function parseYaml(text: string): Document {
  // YAML allows a lone carriage return as a line end, and the library does not.
  const parsed = yaml.parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    prettyErrors: false,
    stringKeys: true,
    uniqueKeys: false,
    merge: true,
    logLevel: "error",
  });
  const errors: SyntaxFault[] = parsed.errors.map(({ pos: [start, end], message, code }) => ({
    start,
    end,
    malformed: code === "MULTIPLE_DOCS" ? undefined : true,
    message:
      code === "MULTIPLE_DOCS"
        ? "A config is one YAML document. Put the second in a file of its own."
        : `This is not valid YAML: ${message.charAt(0).toLowerCase()}${message.slice(1)}.`,
  }));

  let deepest = 0;
  const convert = (node: unknown, depth: number, key?: Span): Node => {
    deepest = Math.max(deepest, depth);
    const span = spanOf(node) ?? { start: key?.end ?? 0, end: key?.end ?? 0 };
    if (!yaml.isCollection(node) || depth > configLimits.depth) return { ...span, key };
    const children = new Map<string | number, Node>();
    node.items.forEach((item, index) => {
      if (!yaml.isPair(item)) return void children.set(index, convert(item, depth + 1));
      const name = yaml.isScalar(item.key) ? String(item.key.value) : "";
      const at = spanOf(item.key) ?? span;
      const message = keyFault(name, children);
      if (message) errors.push({ ...at, message });
      children.set(name, convert(item.value, depth + 1, at));
    });
    // A block's own range runs on over the comments below it.
    const end = node.flow ? span.end : ([...children.values()].at(-1)?.end ?? span.end);
    return { start: span.start, end, key, children };
  };
  const root = convert(parsed.contents, 0);
  if (deepest > configLimits.depth) return refused(text, tooDeep);

  try {
    return { value: parsed.toJS(), root, errors, write: (change) => writeYaml(text, root, change) };
  } catch (error) {
    // The library throws for an alias with no anchor, and for aliases that would expand without bound.
    return refused(text, `This is not valid YAML: ${error instanceof Error ? error.message : "bad alias"}.`);
  }
}

function spanOf(node: unknown): Span | undefined {
  return yaml.isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : undefined;
}
