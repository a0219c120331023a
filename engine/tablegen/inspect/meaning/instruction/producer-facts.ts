// What is turned into an instruction: aliases, patterns and the like.
import { valueText, type ValueText } from "../../../../inspect/browse/value-text.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { mention, separated } from "../facts.ts";
import { recordsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact, FactSection } from "../../../../inspect/views/view.ts";
import { spellingsOf } from "./own-facts.ts";
import { RESULT_FIELDS, type ProducerClass, type Producers } from "./producers.ts";

/** A copy between register classes is in thousands of patterns. */
const MOST_SHOWN = 200;
const LONGEST_VALUE = 400;

export function producerSections(database: Database, instruction: TableRecord, producers: Producers): FactSection[] {
  const records = recordsOf(database);
  const shown = (value: Value | undefined): ValueText => (value ? valueText(records.model, value, LONGEST_VALUE) : []);
  const needs = (def: TableRecord): ValueText => {
    const predicates = records.list(def, "Predicates").map((predicate) => [mention(database, predicate)]);
    return predicates.length > 0 ? [" if ", ...separated(predicates, ", ")] : [];
  };
  const resultsOf = (def: TableRecord, className: ProducerClass): readonly Value[] => {
    const result = records.value(def, RESULT_FIELDS[className]);
    return result?.kind === Kind.List ? result.operands : result ? [result] : [];
  };
  const listed = (
    title: string,
    className: ProducerClass,
    textOf: (def: TableRecord) => ValueText,
    defs = producers[className].get(instruction) ?? [],
  ): FactSection => ({
    title: defs.length > MOST_SHOWN ? `${title}, the first ${MOST_SHOWN}` : title,
    count: defs.length,
    facts: defs.slice(0, MOST_SHOWN).map((def) => ({
      text: [...textOf(def), ...needs(def)],
      wraps: true,
      source: sourceOf(database, def),
      children: resultsOf(def, className).map((result) => ({ label: "gives", text: shown(result), wraps: true })),
      startsClosed: true,
    })),
  });

  const headOf = (result: Value): TableRecord | undefined => {
    const [head, inner] = result.kind === Kind.Dag ? [result.operands[0], result.operands.at(1)] : [result];
    if (head.kind !== Kind.Def) return undefined;
    return inner && records.isA(head.data, "ValueType") ? headOf(inner) : head.data;
  };
  const isRoot = (def: TableRecord): boolean =>
    resultsOf(def, "Pattern").some((result) => headOf(result) === instruction);
  // The backend skips a pattern that has null_frag, which is how a multiclass is told to make none.
  const patterns = (producers.Pattern.get(instruction) ?? []).filter(
    (def) => !hasNullFrag(database, records.value(def, "PatternToMatch")),
  );
  const matched = (def: TableRecord): ValueText => shown(records.value(def, "PatternToMatch"));
  const selecting = listed("Selected by", "Pattern", matched, patterns.filter(isRoot));
  const ownPatterns = hasNullFrag(database, records.value(instruction, "Pattern"))
    ? []
    : records.items(instruction, "Pattern");
  const own = ownPatterns.map((pattern): Fact => ({
    text: shown(pattern),
    wraps: true,
    note: ["its own"],
    source: sourceOf(database, instruction, "Pattern"),
  }));
  const none = own.length + patterns.length === 0 ? [{ text: ["no pattern; C++ code may select it"] }] : [];
  const aliases = listed("Aliases", "InstAlias", (def) => [[...spellingsOf(database, def).keys()].join("  or  ")]);
  const renamings = mnemonicAliases(database, instruction).map((def): Fact => ({
    text: [`${records.text(def, "FromMnemonic")} for ${records.text(def, "ToMnemonic")}`, ...needs(def)],
    source: sourceOf(database, def),
  }));
  return [
    withFacts(aliases, [], renamings),
    withFacts(selecting, own, []),
    { title: "Selected by", count: 0, facts: none },
    listed(
      "A part of the result of",
      "Pattern",
      matched,
      patterns.filter((def) => !isRoot(def)),
    ),
    listed("Expanded from", "PseudoInstExpansion", (def) => [mention(database, def)]),
    listed("Compressed from", "CompressPat", (def) => shown(records.value(def, "Input"))),
  ];
}

function withFacts(section: FactSection, before: readonly Fact[], after: readonly Fact[]): FactSection {
  const count = (section.count ?? 0) + before.length + after.length;
  return { ...section, count, facts: [...before, ...section.facts, ...after] };
}

/** Those that lead to its mnemonic, in a syntax in which it has that. */
function mnemonicAliases(database: Database, instruction: TableRecord): TableRecord[] {
  const records = recordsOf(database);
  const spellings = [...spellingsOf(database, instruction)];
  if (["isPseudo", "isCodeGenOnly"].some((field) => records.number(instruction, field) === 1)) return [];
  return records.defsOf("MnemonicAlias").filter((alias) => {
    const syntaxName = records.text(alias, "AsmVariantName");
    const only = records
      .defsOf("AsmParserVariant")
      .find((def) => syntaxName && records.text(def, "Name") === syntaxName);
    return spellings.some(
      ([text, syntaxes]) =>
        text.split(/[ $]/)[0] === records.text(alias, "ToMnemonic") &&
        (!only || syntaxes.includes(records.number(only, "Variant") ?? 0)),
    );
  });
}

function hasNullFrag(database: Database, pattern: Value | undefined): boolean {
  const values = new Set(pattern && [pattern]);
  for (const value of values) {
    if (value.kind === Kind.Dag || value.kind === Kind.List) for (const inner of value.operands) values.add(inner);
    if (value.kind === Kind.Def && recordsOf(database).name(value.data) === "null_frag") return true;
  }
  return false;
}
