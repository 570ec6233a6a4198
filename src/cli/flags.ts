import { InvalidArgumentError, Option, type Command } from "commander";
import { cutKeys } from "../config/cut.js";
import type { Change } from "../config/located.js";

export interface ConfigFlags {
  readonly groups?: string[];
  readonly score?: string;
  readonly selected?: string;
  readonly outcome?: string;
  readonly budget?: number;
  readonly top?: number;
  readonly threshold?: number;
  readonly better?: string;
  readonly adverse?: boolean;
  readonly gamma?: number;
}

/** The flags that say what a config would, for a bare data file or over a config's own values. */
export function withConfigFlags(command: Command): Command {
  return command
    .option("--groups <a,b>", "the columns of groups to compare", (names) => names.split(","))
    .option("--score <column>", "the column of scores")
    .option("--selected <column>", "the column of recorded yes/no decisions")
    .option("--outcome <column>", "the column of true yes/no outcomes")
    .addOption(
      new Option("--budget <share>", "select this share, such as 0.1")
        .argParser(number)
        .conflicts(["top", "threshold"]),
    )
    .addOption(new Option("--top <count>", "select this many").argParser(number).conflicts("threshold"))
    .option("--threshold <score>", "select those who reach this score", number)
    .addOption(new Option("--better <end>", "which scores are picked first").choices(["higher", "lower"]))
    .option("--adverse", "being picked is the harm: a lay-off, a denial, a risk flag")
    .option("--gamma <ratio>", "the lowest acceptable ratio of rates (default: 0.8)", number);
}

/** A cut-off replaces the config's own, and the options that do not go with the new one. */
export function changesOf(flags: ConfigFlags): Change[] {
  const { groups, score, selected, outcome, budget, top, threshold, better, adverse, gamma } = flags;
  const given = (base: string[], values: Record<string, unknown>) =>
    Object.entries(values).flatMap(([key, value]) =>
      value === undefined ? [] : [{ path: [...base, key], value }],
    );
  const cut = given(["select"], { budget, top, threshold });
  const replaced =
    cut.length === 0 ? [] : [...cutKeys, "interpolation", threshold === undefined ? "strict" : "ties"];
  return [
    ...given(["columns"], { groups, score, selected, outcome }),
    ...replaced.map((key) => ({ path: ["select", key], value: undefined })),
    ...cut,
    ...given(["select"], { better }),
    ...given([], { adverse, gamma }),
  ];
}

function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("Give a plain number, such as 0.1 or 70.");
  return Number(text);
}
