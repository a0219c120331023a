import { toBytes } from "../../../../context/bytes.ts";
import { parseSubject, type Subject } from "../../../../inspect/browse/subject.ts";
import { recordRef, type RecordRef } from "../../../../inspect/browse/record-ref.ts";
import type { Match } from "../../../../inspect/browse/search.ts";
import { finish, type Database, type Work } from "../../../../inspect/database.ts";
import { compareNames } from "../../../../inspect/query/def-list.ts";
import { QuestionError } from "../../../../inspect/question.ts";
import { baseName, shortened } from "../../../../inspect/text.ts";
import type { TableRecord } from "../../../records/record.ts";
import { recordsOf } from "../records.ts";
import { readErrorLine } from "./error-line.ts";
import { spellingsOf, type Spelling } from "./spellings.ts";

export interface SpelledMatch extends Match {
  readonly record: RecordRef;
  /** What the text is to the record, such as `instruction`. */
  readonly kind: string;
}

export interface SpelledResults {
  readonly matches: readonly SpelledMatch[];
  /** How many there are before the limit. */
  readonly total: number;
  /** That of a pasted error. */
  readonly place?: { readonly file: string; readonly line: number };
}

type Found = Pick<Spelling, "def" | "text" | "kind" | "rank"> & { readonly score: number };

/** On the scale of the search by name, where 1 is the name itself and a name that starts with the text has over 0.9. */
const SCORES = { whole: 0.995, stem: 0.9, anyCase: 0.9, inField: 0.85, start: 0.75, inside: 0.6 };
const SHORTEST_PART = 3;

/** Finds defs by what they are called outside TableGen, by any string of theirs, or by an error about them. */
export function* searchSpelled(database: Database, typed: string, limit: number): Work<SpelledResults> {
  const { model } = recordsOf(database);
  const text = typed.trim();
  const error = readErrorLine(database, text);
  if (error) {
    const { file, line, records } = error;
    const matches = records.slice(0, limit).map(([record, how]) => ({
      record: recordRef(model, record),
      text: model.nameOf(record),
      kind: how === "named" ? "named in the error" : `${how} ${baseName(file)}:${line}`,
      indexes: [],
      score: 1,
    }));
    return { matches, total: records.length, place: { file, line } };
  }
  const found = yield* find(database, text);
  const matches = found.slice(0, limit).map(({ def, text: spelled, kind, score }) => {
    const at = spelled.toLowerCase().indexOf(text.toLowerCase());
    const indexes = at < 0 ? [] : Array.from({ length: text.length }, (_, index) => at + index);
    return { record: recordRef(model, def), text: spelled, kind, indexes, score };
  });
  return { matches, total: found.length };
}

/** The defs that are called exactly that outside TableGen, the likeliest first. */
export function defsSpelled(database: Database, text: string): TableRecord[] {
  return exactly(database, text).map(({ def }) => def);
}

/** Reads `RECORD[.FIELD]` as `explain` does, or else a spelling such as `sifive-u74` that one def has. */
export function parseSpelledSubject(database: Database, text: string): Subject {
  const { model } = recordsOf(database);
  try {
    return parseSubject(model, text);
  } catch (error) {
    const all = error instanceof QuestionError ? exactly(database, text) : [];
    const names = all.filter(({ rank }) => rank === all[0].rank).map(({ def }) => model.nameOf(def));
    if (names.length === 0) throw error;
    if (names.length > 1) throw new QuestionError(`'${text}' can be any of ${shortened(names.join(", "), 300)}`);
    return { record: { kind: "def", name: names[0] } };
  }
}

function exactly(database: Database, text: string): Found[] {
  return finish(find(database, text)).filter(({ score }) => score === SCORES.whole);
}

function* find(database: Database, text: string): Work<Found[]> {
  const records = recordsOf(database);
  if (text === "") return [];
  const spellings = yield* database.slowIndex(spellingsOf);
  const spelled = (typed: string): Found[] => {
    const lower = typed.toLowerCase();
    const found = qualified(database, typed);
    for (const spelling of typed === "" ? [] : spellings) {
      const score = scoreOf(spelling, typed, lower);
      if (score > 0) found.push({ ...spelling, score });
    }
    return found;
  };
  // To a table of options, `-march=native` is an option and not a name with something around it.
  const bare = bareName(text);
  let found = spelled(text);
  if (bare !== text && !found.some(({ score }) => score >= SCORES.stem)) found = spelled(bare);
  const mnemonic = /^(\S+)\s/.exec(text)?.[1];
  if (found.length === 0 && mnemonic) {
    found = spelled(mnemonic)
      .filter(({ kind, score }) => ["instruction", "alias"].includes(kind) && score >= SCORES.anyCase)
      .map((each) => ({ ...each, score: SCORES.start }));
  }
  if (!found.some(({ score }) => score === SCORES.whole)) found = found.concat(inAnyField(database, text));
  found.sort(
    (left, right) =>
      right.score - left.score ||
      left.rank - right.rank ||
      compareNames(records.name(left.def), records.name(right.def)),
  );
  const seen = new Set<TableRecord>();
  return found.filter(({ def }) => !seen.has(def) && seen.add(def));
}

/** Without what a command line, assembly, IR, C++ or a compiler's message puts around a name. */
function bareName(text: string): string {
  return text
    .replace(/^(?:%[^=]*=\s*)?"?(\w+\.[\w.]+)"?(?:[\s(].*)?$/s, "$1")
    .replace(/^([#!]\w+\.[\w.]+)<.*/s, "$1")
    .replace(/^(?:--?m(?:cpu|tune|arch)=|--?mattr=-?)?[+%$@]?(?:(?:::)?llvm::)?/, "")
    .replace(/^(llvm\.[\w.]+)\(.*/, "$1")
    .replace(/^.*\[(?:-Werror,)?(-W[^\s\],]+)\].*/s, "$1")
    .replace(/^-W(?:no-)?error=/, "-W");
}

function scoreOf({ text, lower, kind, isStem }: Spelling, typed: string, typedLower: string): number {
  const at = lower.indexOf(typedLower);
  if (at < 0) {
    const goesOn = isStem && typed.startsWith(text) && (kind === "option" || typed[text.length] === ".");
    return goesOn ? SCORES.stem + (0.09 * text.length) / typed.length : 0;
  }
  if (text === typed || (text.endsWith(`::${typed}`) && typed.includes("::"))) return SCORES.whole;
  if (lower === typedLower) return SCORES.anyCase;
  if (typed.length < SHORTEST_PART) return 0;
  return (at === 0 ? SCORES.start : SCORES.inside) + (0.09 * typed.length) / text.length;
}

/** `RISCV::ADD` and `RISCV::GPRRegClassID`, as generated C++ has them. */
function qualified(database: Database, text: string): Found[] {
  const records = recordsOf(database);
  const [, space, name] = /^([\w:]+)::(\w+)$/.exec(text) ?? [];
  if (name === undefined) return [];
  const def = records.model.findDef(name) ?? records.model.findDef(name.replace(/RegClass(ID)?$/, ""));
  if (!def) return [];
  // A feature is in a namespace named after the target. What else has none of its own is in that of the registers.
  const targets = records.isA(def, "SubtargetFeature") ? records.defsOf("Target") : [];
  const spaces =
    targets.length > 0
      ? targets.map((target) => records.name(target))
      : [
          records.text(def, "Namespace") ||
            records
              .defsOf("Register")
              .slice(0, 1)
              .map((each) => records.text(each, "Namespace"))[0],
        ];
  return spaces.includes(space) ? [{ def, text, kind: "C++ name", rank: 0, score: SCORES.whole }] : [];
}

/** Strings are uniqued, so a text that the pool lacks is in no field. */
function inAnyField(database: Database, text: string): Found[] {
  const { model } = recordsOf(database);
  const value = text.length >= SHORTEST_PART && model.context.values.knownString(toBytes(text));
  if (!value || model.findDef(text)) return [];
  return model.context.defs.flatMap((def) => {
    const slot = def.values.indexOf(value);
    return slot < 0 ? [] : [{ def, text, kind: model.fieldsOf(def)[slot].name, rank: 0, score: SCORES.inField }];
  });
}
