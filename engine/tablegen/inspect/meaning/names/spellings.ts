import { memoize } from "../../../../context/memoize.ts";
import type { Database, Work } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Records } from "../../records.ts";
import { isOp, opClassName, opName } from "../ops/op.ts";
import { recordsOf } from "../records.ts";

/** What a def is called outside TableGen: in assembly, in IR, in C++ or on a command line. */
export interface Spelling {
  readonly text: string;
  readonly lower: string;
  readonly def: TableRecord;
  readonly kind: string;
  /** Among defs of one spelling, the lowest is the likeliest to be meant. */
  readonly rank: number;
  /** Whether more can follow it: an option's value, or the types of an overloaded intrinsic. */
  readonly isStem: boolean;
}

type Speller = (records: Records, def: TableRecord) => readonly (string | undefined)[];

const inField =
  (field: string): Speller =>
  (records, def) => [records.text(def, field)];

const inDialect =
  (sigil: string): Speller =>
  (records, def) => {
    const [dialect, mnemonic] = [records.record(def, "dialect"), records.text(def, "mnemonic")];
    return dialect && mnemonic ? [`${sigil}${records.text(dialect, "name")}.${mnemonic}`] : [];
  };

const assembled: Speller = (records, def) => mnemonicsOf(records.text(def, "AsmString") ?? "");

/** By class, the likeliest first. */
const SPELLERS: readonly (readonly [className: string, kind: string, spell: Speller])[] = [
  ["Processor", "processor", inField("Name")],
  ["ProcessorAlias", "processor", inField("Name")],
  ["Instruction", "instruction", assembled],
  ["Register", "register", (records, def) => [records.text(def, "AsmName"), ...records.texts(def, "AltNames")]],
  ["SubtargetFeature", "feature", inField("Name")],
  ["InstAlias", "alias", assembled],
  ["MnemonicAlias", "alias", inField("FromMnemonic")],
  ["Intrinsic", "intrinsic", intrinsicNames],
  ["SDNode", "node", inField("Opcode")],
  ["Op", "op", (records, def) => (isOp(records, def) ? [opName(records, def), opClassName(records, def)] : [])],
  ["TypeDef", "type", inDialect("!")],
  ["AttrDef", "attribute", inDialect("#")],
  ["PassBase", "pass", inField("argument")],
  ["DiagGroup", "warning", (records, def) => ["-W", "-Wno-"].map((flag) => flag + records.text(def, "GroupName"))],
  [
    "Option",
    "option",
    (records, def) => records.texts(def, "Prefixes").map((each) => each + records.text(def, "Name")),
  ],
  ["Builtin", "builtin", (records, def) => records.texts(def, "Spellings")],
  ["Diagnostic", "diagnostic", inField("Summary")],
];

export function* spellingsOf(database: Database): Work<readonly Spelling[]> {
  const records = recordsOf(database);
  const spellings: Spelling[] = [];
  const lowered = memoize((text: string) => text.toLowerCase());
  for (const [order, [className, kind, spell]] of SPELLERS.entries()) {
    for (const def of records.defsOf(className)) {
      const isUnreal = ["isPseudo", "isCodeGenOnly"].some((field) => records.number(def, field) === 1);
      const rank = order + (isUnreal ? SPELLERS.length : 0);
      const isStem = kind === "intrinsic" || (kind === "option" && takesJoinedValue(records, def));
      for (const text of new Set(spell(records, def))) {
        if (text) spellings.push({ text, lower: lowered(text), def, kind, rank, isStem });
      }
    }
    yield order / SPELLERS.length;
  }
  return spellings;
}

/** The first word of each syntax: `add{l}` is `addl` or `add`, and `{cltd|cdq}` one of those. An operand ends it. */
export function mnemonicsOf(assembly: string): string[] {
  const choices = /(?<![$\\])\{((?:\$\{[^}]*\}|\\.|[^}])*)\}/g;
  return [0, 1].map((syntax) => {
    const line = assembly.replace(choices, (_, inside: string) => inside.split("|")[syntax] ?? "");
    // Some targets write the result first, as in `$rd = add($rs, $rt)`.
    return /^\s*(?:\$\{?\w+\}?\s*=?\s*)*([A-Za-z_.][\w.]*[+-]?)?/.exec(line)?.[1] ?? "";
  });
}

function intrinsicNames(records: Records, def: TableRecord): (string | undefined)[] {
  const name = records.name(def).replace(/^int_/, "");
  const builtin = records.text(def, "ClangBuiltinName");
  return [records.text(def, "LLVMName") || `llvm.${name.replaceAll("_", ".")}`, `Intrinsic::${name}`, builtin];
}

function takesJoinedValue(records: Records, option: TableRecord): boolean {
  const kind = records.record(option, "Kind");
  return kind !== undefined && records.name(kind).includes("JOINED");
}
