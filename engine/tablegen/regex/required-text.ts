import type { ByteString } from "../../context/bytes.ts";
import type { Pattern } from "./parse.ts";

/** The longest run of plain bytes that every match must hold. It may be empty. */
export function requiredText({ whole: { choices } }: Pattern): ByteString {
  let longest = "";
  let run = "";
  for (const term of choices.length === 1 ? choices[0] : []) {
    run = term.kind === "byte" ? run + String.fromCharCode(term.byte) : "";
    if (run.length > longest.length) longest = run;
  }
  return longest;
}
