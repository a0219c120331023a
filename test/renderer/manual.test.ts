import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { anchorOf, imageAddress, PAGES, sectionsOf } from "../../renderer/help/pages.ts";

test("Help has every page of the manual", () => {
  const files = readdirSync(join(import.meta.dirname, "../../docs")).filter((name) => name.endsWith(".md"));
  expect(PAGES.map(({ file }) => file).sort()).toEqual(files.sort());
});

test("every link within the manual leads to a page, a heading or a picture", () => {
  const targets = new Set(
    PAGES.flatMap(({ file, text }) => [file, ...sectionsOf(text).map(({ heading }) => `${file}#${anchorOf(heading)}`)]),
  );
  const links = PAGES.flatMap(({ file, text }) =>
    [...text.matchAll(/\]\((#[^)]+|[\w-]+\.md[^)]*|images\/[^)]+)\)/g)].map(([, to]) =>
      to[0] === "#" ? file + to : to,
    ),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter((to) => !targets.has(to) && !imageAddress(to))).toEqual([]);
});
