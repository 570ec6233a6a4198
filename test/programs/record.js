// Really runs every program, and writes whom each selects to recording.json.
// PYTHON=python3 node test/programs/record.js   (needs pandas, Polars, NumPy and DuckDB)
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { applicants, batches, dataFiles, programsIn } from "./programs.js";

const here = dirname(fileURLToPath(import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "programs-"));
const programs = batches.flatMap(programsIn);
const files = { ...dataFiles(), ...Object.fromEntries(programs.map(({ file, code }) => [file, code])) };
for (const [name, contents] of Object.entries(files)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), contents);
}

const run = (program, args, input) =>
  JSON.parse(execFileSync(program, args, { cwd: folder, input, encoding: "utf8" }).trim().split("\n").at(-1));

function runScript({ file, code, result }) {
  const outfile = join(folder, `${file}.run.mjs`);
  const contents = `${code}\nconsole.log(JSON.stringify(((APPLICANTS) => ${result})(${JSON.stringify(applicants())}).map((row) => Number(row.id ?? row))));`;
  const banner = `import { createRequire } from "node:module";
    const require = createRequire(import.meta.url);
    Object.groupBy ??= (rows, key) => rows.reduce((all, row) => ((all[key(row)] ??= []).push(row), all), {});`;
  buildSync({
    stdin: { contents, loader: "ts", resolveDir: folder },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    banner: { js: banner },
  });
  return run(process.execPath, [outfile]);
}

const isScript = ({ file }) => /\.[jt]s$/.test(file);
const others = JSON.stringify(programs.filter((program) => !isScript(program)));
const { versions, selected } = run(process.env.PYTHON ?? "python3", [join(here, "record.py")], others);
const lines = programs.map((program) => {
  const ids = isScript(program) ? runScript(program) : selected[program.file];
  return `    "${program.file}": "${ids.toSorted((a, b) => a - b).join(" ")}"`;
});
const ranWith = Object.entries({ ...versions, Node: process.versions.node }).map((pair) => pair.join(" "));
writeFileSync(
  join(here, "recording.json"),
  `{\n  "ranWith": "${ranWith.join(", ")}",\n  "selected": {\n${lines.join(",\n")}\n  }\n}\n`,
);
rmSync(folder, { recursive: true });
