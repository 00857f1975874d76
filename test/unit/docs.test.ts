import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES, ROOT, textOf } from "../support/manual.js";

it.each(PAGES)("%s names only scripts, pages and headings that exist", (page) => {
  const { scripts } = JSON.parse(textOf("package.json"));
  for (const [, script] of textOf(page).matchAll(/npm run ([\w:]+)/g))
    expect(scripts).toHaveProperty([script]);
  for (const [link, file, heading] of textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
    const target = file === "" ? page : join(dirname(page), file);
    expect(existsSync(join(ROOT, target)), link).toBe(true);
    const anchors = Array.from(textOf(target).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
    if (heading) expect(anchors, link).toContain(heading);
  }
});
