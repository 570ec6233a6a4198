import type { Change, Fix, Location, Path } from "./located.js";

/** Why an audit cannot run. */
export interface Problem {
  readonly rule: "invalid-config" | "invalid-data";
  readonly message: string;
  /** A value in the config, or a place in a file. */
  readonly at: Path | Location;
  /** Whether the fault is in the path's last key, and not in its value. */
  readonly key?: true;
  /** Whether the text breaks the grammar of JSON or YAML, which an editor may say too. */
  readonly malformed?: true;
  /** What the name there was probably meant to be. It becomes a quick fix. */
  readonly rename?: string;
  readonly fixes?: readonly (Fix | Suggestion)[];
}

/** A fix in the config's own terms, which becomes text edits where the source can say it. */
export interface Suggestion {
  readonly title: string;
  readonly changes: readonly Change[];
}

export type Result<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly problems: readonly Problem[] };

export function success<Value>(value: Value): Result<Value> {
  return { ok: true, value };
}

export function failure(...problems: readonly Problem[]): Result<never> {
  return { ok: false, problems };
}

export function configProblem(at: Path | Location, message: string): Problem {
  return { rule: "invalid-config", message, at };
}

export function dataProblem(at: Path | Location, message: string): Problem {
  return { rule: "invalid-data", message, at };
}
