import type { Random } from "../../engine/tablegen/random.ts";

/** One character for each byte, by path. */
export type Texts = Record<string, string>;

export interface Edit {
  readonly kind: string;
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

const FLAG_IN_BODY = /^([ \t]+let \w+ = )(0|1|true|false)(;)/gm;
const FLIPPED = { "0": "1", "1": "0", true: "false", false: "true" };
const PATTERN = /^[ \t]*def +: *\w*Pat<[^;{}]*>;[ \t]*\n/gm;
const LINE = /^(?=.*[;{}]$)/gm;

const KINDS: Record<string, [RegExp, (match: RegExpExecArray) => string]> = {
  "flip a let": [FLAG_IN_BODY, ([, before, flag, after]) => before + FLIPPED[flag] + after],
  "add a pattern": [PATTERN, ([pattern]) => pattern + pattern],
  "delete a pattern": [PATTERN, () => ""],
  "add a comment line": [LINE, () => "// An edit.\n"],
};

/** One of the edits that people make all day, at any place in the files where it fits. */
export function smallEdit(files: Texts, random: Random): Edit {
  const kind = random.pick(["flip a let", ...Object.keys(KINDS)]);
  const [pattern, replace] = KINDS[kind];
  const places = Object.entries(files).flatMap(([path, text]) =>
    [...text.matchAll(pattern)].map((match) => ({ path, text, match })),
  );
  if (places.length === 0) return smallEdit(files, random);
  const { path, text, match } = random.pick(places);
  const before = text.slice(0, match.index);
  const edited = before + replace(match) + text.slice(match.index + match[0].length);
  return { kind, path, line: before.split("\n").length, text: edited };
}
