/** The pages of the manual, and their blocks of code. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith(".md"),
);

export const textOf = (page: string): string => readFileSync(join(ROOT, page), "utf8");

export function blocks(language: string) {
  return PAGES.flatMap((page) =>
    Array.from(
      textOf(page).matchAll(new RegExp(`^\`{3}${language}\n(.*?)^\`{3}`, "gms")),
      (match, index) => ({
        name: `${page}, ${language} ${index + 1}`,
        page,
        // Few rows show that a command works as well as many do.
        code: match[1].replace(/(?<=count[ :=]+)[\d_]{3,}/g, "16"),
      }),
    ),
  );
}
