import type { Source } from "../pipeline.js";
import { constant, quote } from "../terms.js";
import { argument, choose, giveUp, handlers, option, required, type Call } from "./call.js";
import { withFewerColumns } from "./columns.js";
import { newRef, opaque, type Machine } from "./machine.js";
import { allRows, blocked } from "./rows.js";
import { open, pathOf, rowOf, scalar, type Library, type Rows, type Value } from "./values.js";

/** Options that change neither which rows are read nor what their cells hold. */
const harmless =
  /^(usecols|index_col|parse_dates|try_parse_dates|low_memory|engine|newline|columns|lines|orient|names|infer_schema_length|skip_?empty_?lines|skipEmptyLines|bom|header|has_header|dynamicTyping|cast|dtype)$/;

/** The functions that read a data file, and that build its path. */
export const reader = handlers({
  "pandas.read_csv pandas.read_table pandas.read_excel pandas.read_parquet pandas.read_json": (call) =>
    read(call, "pandas", /^(str|string|object)$/.test(pathOf(call.named.get("dtype")))),
  "polars.read_csv polars.scan_csv polars.read_excel polars.read_parquet polars.scan_parquet polars.read_ndjson polars.read_json":
    (call) => read(call, "polars"),
  "numpy.genfromtxt numpy.loadtxt": (call) => {
    const hasNames = scalar(call.named.get("names")) === true;
    const rows = read(call, "numpy");
    return hasNames ? rows : blocked(call.machine, rows, call.at);
  },
  "csv.DictReader": (call) => read(call, "list", true),
  "csv.reader": (call) => blocked(call.machine, read(call, "list", true), call.at),
  "json.load json.loads JSON.parse d3.json": (call) => read(call, "list"),
  "csv-parse/sync.parse papaparse.parse Papa.parse": (call) => {
    const options = open(required(call, 1));
    if (options.kind !== "dict" || options.rest) giveUp();
    const named = new Map([...options.fields].map(([name, value]) => [String(name), value]));
    const isOn = (...names: string[]) => names.some((name) => scalar(named.get(name)) === true);
    if (!isOn("columns", "header") || (named.has("cast") && !isOn("cast"))) giveUp();
    const rows = read(
      { ...call, args: call.args.slice(0, 1), named },
      "list",
      !isOn("cast", "dynamicTyping"),
    );
    return call.name.startsWith("csv")
      ? rows
      : { kind: "dict", fields: new Map([["data", newRef(call.machine, rows)]]) };
  },
  "d3.csv d3.tsv d3.csvParse d3.tsvParse": (call) => {
    const convert = call.args.at(1);
    const isTyped = pathOf(convert).endsWith("autoType");
    const rows = read({ ...call, args: call.args.slice(0, 1) }, "list", !isTyped);
    return convert && !isTyped
      ? { ...rows, item: newRef(call.machine, open(call.invoke(convert, [rows.item]))) }
      : rows;
  },
  "open fs.readFileSync fs.readFile fs.promises.readFile Deno.readTextFile": (call) => {
    call.named.clear();
    const path = scalar(call.args.at(0));
    return typeof path === "string" ? { kind: "file", path } : opaque(call.machine, "");
  },
  require: (call) => imported(call.machine, String(option(call, 0)).replace("node:", "")),
  "os.path.join path.join path.resolve pathlib.Path os.path.abspath os.path.realpath URL url.fileURLToPath": (
    call,
  ) => {
    const parts = (call.name === "URL" ? call.args.slice(0, 1) : call.args).map(scalar);
    return parts.every((part) => typeof part === "string")
      ? constant(parts.join("/"), call.at)
      : opaque(call.machine, "");
  },
  "os.path.dirname path.dirname": (call) => constant(`${String(option(call, 0))}/..`, call.at),
  "os.getcwd process.cwd pathlib.Path.cwd": (call) => constant(".", call.at),
});

/** A module, or the rows of a JSON file that JavaScript imports. */
export function imported(machine: Machine, path: string): Value {
  if (machine.python || !/^\..*\.json$/.test(path))
    return opaque(
      machine,
      path
        .replace("fs/promises", "fs")
        .replace(/^d3-\w+/, "d3")
        .replace(/^lodash(-es)?/, "_"),
    );
  const source: Source = { names: [], path, tabular: true };
  return allRows(source, "list", newRef(machine, rowOf(source)));
}

function read(call: Call, library: Library, text = false): Rows {
  const { machine, named, at } = call;
  const file = open(required(call, 0, "filepath_or_buffer", "io", "source", "path"));
  const path = file.kind === "file" ? file.path : scalar(file);
  const [delimiter, encoding] = [
    option(call, -1, "sep", "delimiter", "separator"),
    option(call, -1, "encoding"),
  ];
  const sheet = option(call, call.name.endsWith("excel") ? 1 : -1, "sheet_name");
  const decimal = choose(option(call, -1, "decimal"), { ".": undefined, ",": "," } as const);
  const options: Source["options"] = {
    ...(typeof delimiter === "string" && delimiter.length === 1 && { delimiter }),
    ...(typeof encoding === "string" && !/^utf/i.test(encoding) && { encoding }),
    // Without a sheet's name, pandas and Polars read the first.
    ...(call.name.endsWith("excel") && { sheet: typeof sheet === "string" ? sheet : Number(sheet ?? 0) + 1 }),
    ...(decimal && { decimal }),
  };
  const source: Source = {
    names: [],
    path: typeof path === "string" ? path : undefined,
    options,
    tabular: true,
    empty: /^(d3\.[ct]sv|papa)/i.test(call.name) ? "null" : undefined,
  };
  const row = rowOf(source, text);
  const rows = allRows(source, library, library === "list" ? newRef(machine, row) : row);
  const header = argument(call, -1, "header", "has_header");
  const isPlain =
    [...named.keys()].every((name) => harmless.test(name)) &&
    (library === "numpy" || !named.has("names")) &&
    (!header || scalar(header) === 0 || scalar(header) === true);
  const hasFewer = library !== "list" && ["usecols", "index_col", "columns"].some((name) => named.has(name));
  named.clear();
  if (!isPlain) return blocked(machine, rows, at, `the options of ${quote(machine.text, at)}`);
  return hasFewer ? withFewerColumns(rows, at) : rows;
}
