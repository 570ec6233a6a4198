/* global document, window */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { themes } from "./themes.js";

const origin = "https://panel.test";

/** The built panel in a page of its own, with the test in the extension's place. */
export async function openPanel(
  browser,
  { theme = "vscode-dark", place = "side", width = 300, height = 800, scale } = {},
) {
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
  const errors = watchErrors(page);
  await page.route(`${origin}/*`, (route) => {
    const file = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(
      file ? { path: `dist/${file}` } : { contentType: "text/html", body: shell(theme, place) },
    );
  });
  await page.addInitScript(() => {
    window.sent = [];
    window.acquireVsCodeApi = () => ({
      postMessage: (message) => window.sent.push(JSON.parse(JSON.stringify(message))),
      getState: () => JSON.parse(sessionStorage.view ?? "null") ?? undefined,
      setState: (view) => (sessionStorage.view = JSON.stringify(view)),
    });
  });
  await page.goto(`${origin}/`);
  return {
    page,
    errors,
    sent: () => page.evaluate(() => window.sent),
    show: (state) =>
      page.evaluate(async (json) => {
        window.dispatchEvent(new MessageEvent("message", { data: { type: "state", json } }));
        await new Promise(window.requestAnimationFrame);
      }, JSON.stringify(state)),
    setTheme: (name) =>
      page.evaluate(
        ([name, variables]) => {
          for (const entry of Object.entries(variables)) document.documentElement.style.setProperty(...entry);
          document.body.className = name;
        },
        [name, themes[name]],
      ),
    openAll: () =>
      page.evaluate(async () => {
        for (let closed; (closed = document.querySelector("[aria-expanded=false]"));) {
          closed.click();
          await new Promise((resolve) => setTimeout(resolve));
        }
      }),
  };
}

/** A page's console errors, policy violations and exceptions so far. */
export function watchErrors(page) {
  const errors = [];
  page.on("console", (log) => log.type() === "error" && errors.push(log.text()));
  page.on("pageerror", (error) => errors.push(error.stack));
  return errors;
}

/** What axe-core finds wrong with a page. */
export async function accessibilityFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

function shell(theme, place) {
  const variables = Object.entries(themes[theme]).map(([name, value]) => `${name}: ${value};`);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Selection Audit</title>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-n'; style-src 'self' 'nonce-n'">
    <meta property="csp-nonce" content="n"><style nonce="n">html { ${variables.join(" ")} }</style>
    <link rel="stylesheet" href="webview.css">
    <body class="${theme}" data-vscode-theme-kind="${theme}" data-place="${place}"><script nonce="n" src="webview.js"></script>`;
}
