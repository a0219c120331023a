/** One variant of an `AsmString`: of each `{a|b}`, the choice of that number, or nothing if there is none. */
export function assemblyVariant(text: string, variant: number): string {
  return text.replace(/\\.|\$\{[^}]*\}|\{((?:\\.|\$\{[^}]*\}|[^}])*)\}/gs, (whole, choices?: string) =>
    choices === undefined ? whole : (choices.split(/(?<!\\)\|/)[variant] ?? ""),
  );
}

/** The names after each `$` of one variant. A `$` with no name after it gives the empty one. */
export function namesInAssembly(variant: string): string[] {
  const mentions = variant.matchAll(/\\.|\$\$|\$\{:\w+\}|\$\{?(\w*)/gs);
  return [...mentions].flatMap((mention) => mention.at(1) ?? []);
}
