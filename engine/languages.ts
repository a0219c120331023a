import { extname } from "node:path";
import type { OwnCommands } from "./command.ts";
import type { ByteString } from "./context/bytes.ts";
import type { Language } from "./inspect/language.ts";
import { metadata } from "./metadata/language.ts";
import { tableGen } from "./tablegen/language.ts";

/** The first takes whatever no other recognizes. */
const LIST = [tableGen, metadata] as const;

export const LANGUAGES: readonly (Language & OwnCommands)[] = LIST;
export type AnyLanguage = (typeof LIST)[number];

export function languageByExtension(path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

export function languageOfText(text: ByteString): Language {
  return LANGUAGES.find((language) => language.recognizes?.(text)) ?? LANGUAGES[0];
}

/** For a message that says where something does work. */
export function languagesThat(can: (language: Language) => unknown): string {
  const names = LANGUAGES.filter(can).map(({ words }) => words.language);
  return names.join(" or ");
}
