import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const workers = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => `src/${file}`);

const shared = { entryNames: "[name]", outdir: "dist", bundle: true, minify: true, metafile: true };
const node = { ...shared, platform: "node", target: "node20", mainFields: ["module", "main"] };

rmSync("dist", { recursive: true, force: true });

const results = await Promise.all([
  // The command and the workers share chunks, and load each format's reader only when a file needs it.
  build({
    ...node,
    entryPoints: ["src/cli/cli.ts", ...workers],
    splitting: true,
    format: "esm",
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  }),
  // VS Code 1.99 loads only CommonJS.
  build({
    ...node,
    entryPoints: ["src/extension/extension.ts"],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external: ["vscode"],
  }),
  build({
    ...shared,
    entryPoints: { webview: "webview/main.tsx", report: "webview/report.ts" },
    format: "iife",
    target: "es2022",
  }),
]);

writeFileSync("dist/selection.schema.json", JSON.stringify(await configSchema()));
writeFileSync("dist/THIRD_PARTY_NOTICES.txt", notices(results.map(({ metafile }) => metafile)));

async function configSchema() {
  const { outputFiles } = await build({
    ...node,
    entryPoints: ["src/config/jsonSchema.ts"],
    format: "esm",
    write: false,
  });
  const source = Buffer.from(outputFiles[0].contents).toString("base64");
  return (await import(`data:text/javascript;base64,${source}`)).jsonSchema();
}

/** The licence of every package that put code in a bundle. Packages with the same text share one copy. */
function notices(metafiles) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)))
    .flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const packagesByText = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
      .map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
    const text = texts.join("\n\n") || mitText({ name, license, author });
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  return [
    "Selection Audit includes code from these packages.",
    ...Array.from(packagesByText, ([text, packages]) => `${packages.join("\n")}\n\n${text}`),
  ].join(`\n\n${"=".repeat(80)}\n\n`);
}

/** The notice that the MIT licence requires, for a package that ships without it. */
function mitText({ name, license, author }) {
  if (license !== "MIT") throw new Error(`${name} has no licence file.`);
  return readFileSync("LICENSE", "utf8")
    .trim()
    .replace(/^Copyright.*/m, `Copyright (c) ${author.name ?? author}`);
}
