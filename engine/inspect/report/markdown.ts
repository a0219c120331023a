// Keeps the user's text as text in Markdown.

export function fenced(text: string, language: string): string {
  const fence = ticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function ticksAround(text: string, fewest: number): string {
  return "`".repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}

/** Only the marks that can start something, since some editors show the backslashes. */
export function escapedMarkdown(text: string): string {
  return text
    .replace(/[\\`*[\]<&~|$]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g, "\\$&")
    .replace(/^[ \t]*(\d*)([#>+=.)-]?)/gm, (_, digits: string, mark: string) => digits + (mark && `\\${mark}`));
}
