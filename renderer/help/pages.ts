// The manual is the Markdown of docs/, bundled as it is. README.md's table gives the pages' order.
import readme from "../../README.md?raw";

const FOLDER = "../../docs/";
const TEXTS = import.meta.glob<string>("../../docs/*.md", { query: "?raw", import: "default", eager: true });
const IMAGES = import.meta.glob<string>("../../docs/images/*.png", { query: "?url", import: "default", eager: true });

export interface ManualPage {
  /** As links name it: `queries.md`. */
  readonly file: string;
  readonly title: string;
  readonly text: string;
}

const LISTED = new Map(
  [...readme.matchAll(/^\| \[([^\]]+)\]\(docs\/([\w-]+\.md)\)/gm)].map(([, title, file]) => [file, title]),
);

/** Any that the README leaves out come last. */
export const PAGES: readonly ManualPage[] = [
  ...new Set([...LISTED.keys(), ...Object.keys(TEXTS).map((path) => path.slice(FOLDER.length))]),
].map((file) => {
  const text = TEXTS[FOLDER + file];
  return { file, title: LISTED.get(file) ?? sectionsOf(text)[0].heading, text };
});

export function imageAddress(path: string): string | undefined {
  return IMAGES[FOLDER + path];
}

/** As GitHub makes the anchor of a heading, which is what the pages' links expect. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");
}

export interface ManualSection {
  /** As a link has it: `queries.md#columns`. */
  readonly address: string;
  readonly page: string;
  readonly heading: string;
}

/** The sections that hold every word, those with the words in their heading first. */
export function findSections(typed: string): ManualSection[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const holdsAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  return PAGES.flatMap(({ file, title, text }) =>
    sectionsOf(text)
      .filter(({ body }) => holdsAll(body))
      .map(({ heading }) => ({ address: `${file}#${anchorOf(heading)}`, page: title, heading })),
  ).sort((left, right) => Number(holdsAll(right.heading)) - Number(holdsAll(left.heading)));
}

export function sectionsOf(text: string): { heading: string; body: string }[] {
  // A line of code can start as a heading does.
  const headings = [...text.matchAll(/^```[^]*?^```|^#+ (.+)/gm)].filter((match) => match[1] !== undefined);
  return headings.map((match, at) => ({
    heading: match[1].replaceAll("`", "").trim(),
    body: text.slice(match.index, headings.at(at + 1)?.index),
  }));
}
