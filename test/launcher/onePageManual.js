import { readFileSync } from "node:fs";
import { posix } from "node:path";

const relativeLink = /(!?)\[([^\]]*)\]\((?!https?:)([^)#]*)#?([^)]*)\)/g;

/**
 * The README followed by every page that it leads to, with the links between them kept inside the one page.
 * VS Code's page for an extension opens no relative link and shows no picture that is not on the web.
 */
export function onePageManual() {
  const pages = new Map([["README.md", read("README.md")]]);
  for (const [file, text] of pages) {
    for (const [, , , path] of text.matchAll(relativeLink)) {
      const target = targetOf(file, path);
      if (target.endsWith(".md") && !pages.has(target)) pages.set(target, read(target));
    }
  }
  const anchors = anchorsOf(pages);
  const relinked = ([file, text]) =>
    text.replace(relativeLink, (_, picture, title, path, heading) => {
      const anchor = anchors.get(`${targetOf(file, path)}#${heading}`);
      return picture ? "" : anchor ? `[${title}](#${anchor})` : title;
    });
  return Array.from(pages, relinked).join("\n");
}

function read(file) {
  return readFileSync(file, "utf8");
}

function targetOf(file, path) {
  return path === "" ? file : posix.join(posix.dirname(file), path);
}

/** From `page#heading`, or `page#` for its title, to the anchor. A repeated heading is numbered, as on GitHub. */
function anchorsOf(pages) {
  const anchors = new Map();
  const uses = new Map();
  for (const [file, text] of pages) {
    for (const [, level, heading] of text.replace(/^```.*?^```/gms, "").matchAll(/^(#+) (.*)/gm)) {
      const slug = heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-");
      const earlier = uses.get(slug) ?? 0;
      uses.set(slug, earlier + 1);
      anchors.set(`${file}#${level === "#" ? "" : slug}`, earlier === 0 ? slug : `${slug}-${earlier}`);
    }
  }
  return anchors;
}
