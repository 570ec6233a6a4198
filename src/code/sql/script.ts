import { fold } from "../../config/names.js";
import type { Selection } from "../pipeline.js";
import { choice, named, quote, unknown } from "../terms.js";
import { expression } from "./expressions.js";
import { table } from "./from.js";
import { namesFor, query } from "./query.js";
import { blocked, columnOf, label, noteDecision, nothing, type Script } from "./relation.js";
import { Tokens, unreadable } from "./tokens.js";

/** Every clause of a script that narrows rows. A statement that cannot be read gives none. */
export function followSql(text: string): Selection[] {
  const tokens = new Tokens(text);
  const script: Script = { tokens, selections: [], tables: new Map(), variables: new Map(), depth: 0 };
  while (tokens.peek().kind !== "end") {
    const [start, noted] = [tokens.place, script.selections.length];
    try {
      statement(script);
      if (!/^(;|-?%\}|\{%-?|\\|GO|SELECT|WITH|INSERT|UPDATE|CREATE|DECLARE|SET)$/.test(tokens.peek().key))
        throw unreadable;
    } catch (error) {
      if (error !== unreadable) throw error;
      script.selections.length = noted;
      script.depth = 0;
      tokens.place = start;
      skipStatement(script);
    }
    if (/^(;|-?%\}|GO)$/.test(tokens.peek().key)) tokens.place++;
  }
  return script.selections;
}

function statement(script: Script): void {
  const { tokens, tables } = script;
  const start = tokens.peek();
  if (/^(SELECT|WITH|\()$/.test(start.key)) return void query(script);
  if (
    tokens.take("DECLARE") ||
    tokens.take("SET") ||
    tokens.take("\\", "SET") ||
    tokens.take("{%", "SET") ||
    tokens.take("{%-", "SET")
  )
    return void tokens.list(() => setVariable(script));
  if (tokens.take("UPDATE")) return update(script);
  const isInsert = tokens.take("INSERT", "INTO");
  if (!isInsert) {
    tokens.expect("CREATE");
    tokens.skipTo(/^(TABLE|VIEW)$/);
    tokens.next();
    tokens.take("IF", "NOT", "EXISTS");
  }
  const target = table(script);
  tokens.skipTo(/^(SELECT|WITH)$/);
  // A table's own columns or rows, written out.
  if (tokens.peek().key === ";") return;
  const relation = query(script);
  label(script, relation, target.name);
  relation.source?.names.push(...(relation.steps.length === 0 ? [target.name] : []));
  tables.set(target.name, isInsert ? blocked(script, target.relation, tokens.since(start)) : relation);
}

function setVariable(script: Script): void {
  const { tokens, variables } = script;
  tokens.take("VARIABLE");
  const name = tokens.next().text.replace(/\W/g, "");
  if (tokens.peek().kind === "word") tokens.skipTo(/^(=|:=|DEFAULT|,)$/);
  if (/^(=|:=|DEFAULT)$/.test(tokens.peek().key)) tokens.next();
  variables.delete(name.toLowerCase());
  if (!/^[;,]$/.test(tokens.peek().key))
    variables.set(name.toLowerCase(), named(name, expression(namesFor(script, nothing))));
}

function update(script: Script): void {
  const { tokens } = script;
  const start = tokens.peek(-1);
  const { name, relation } = table(script);
  const names = namesFor(script, relation);
  tokens.expect("SET");
  const changes = tokens.list(() => [tokens.next().text, tokens.expect("="), expression(names)] as const);
  const test = tokens.take("WHERE") ? expression(names) : undefined;
  const at = tokens.since(start);
  const fields = new Map(relation.fields);
  for (const [column, , value] of changes) {
    const old = columnOf(script, relation, column, at);
    const term = named(
      column,
      test ? choice(test, value, old.kind === "column" ? { ...old, optional: true } : old, at) : value,
    );
    noteDecision(script, relation, column, term);
    fields.set(fold(column), term);
  }
  script.tables.set(name, { ...relation, fields });
}

/** Moves past a statement, and stops following any table or variable that it may change. */
function skipStatement(script: Script): void {
  const { tokens, tables, variables } = script;
  const start = tokens.peek();
  const mentioned: string[] = [];
  while (tokens.peek().key !== ";") mentioned.push(tokens.next().text);
  const at = tokens.since(start);
  const words = mentioned.map(fold);
  for (const [index, word] of words.entries()) {
    const maySet =
      /^(SET|DECLARE)$/.test(start.key) ||
      (word.startsWith("@") && (/^:?=$/.test(words[index + 1]) || words[index - 1] === "into"));
    const variable = word.replace("@", "");
    if (maySet && variables.has(variable)) variables.set(variable, unknown(quote(tokens.text, at), at));
  }
  const verb = words.findIndex((word) => /^(update|delete|merge|create|truncate)$/.test(word));
  const name = words
    .slice(verb + 1)
    .find(
      (word, index, rest) =>
        !/^(from|into|or|replace|table|view|temp|temporary|\.)$/.test(word) && rest[index + 1] !== ".",
    );
  if (verb < 0 || name === undefined) return;
  tables.set(
    name,
    blocked(
      script,
      tables.get(name) ?? { source: { names: [name], tabular: true }, steps: [], fields: new Map() },
      at,
    ),
  );
}
