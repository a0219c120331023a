import type { MetadataContext } from "../context.ts";
import { BOOLEANS, ENCODINGS, OPERATIONS, RETIRED_FLAGS } from "../kinds/dwarf.ts";
import type { Field } from "../kinds/kind.ts";
import type { Vocabulary } from "../kinds/vocabulary.ts";
import * as messages from "../messages.ts";
import { NULL, operand, STRING, VERBATIM, type Integer, type Operand } from "../operand.ts";
import * as char from "./characters.ts";
import type { Scanner } from "./scanner.ts";
import type { Warnings } from "./warnings.ts";

const MAX_ELEMENT = 2n ** 64n - 1n;

/** Reads the values of fields that hold no metadata: numbers, names, flags and strings. */
export class ScalarReader {
  constructor(
    private readonly scanner: Scanner,
    private readonly context: MetadataContext,
    private readonly warnings: Warnings,
  ) {}

  string(field: Field): Operand {
    const { scanner } = this;
    const text = scanner.string();
    if (text !== "" || field.keepsEmpty) return operand(STRING, this.context.strings.intern(text));
    return field.mayBeEmpty ? NULL : scanner.fail(messages.emptyField(field.name, "empty"), scanner.at - 2);
  }

  integer(field: Field): Operand {
    return this.context.integers.operandOf(this.number(field));
  }

  number({ name, min, max }: Field): Integer {
    const { scanner } = this;
    scanner.peek();
    const start = scanner.at;
    const value = scanner.integer("an integer");
    // Every range starts at 0 or below, and comparing with a bigint is slow.
    const fits =
      typeof value === "number" && value >= 0 ? typeof max === "bigint" || value <= max : value >= min && value <= max;
    return fits ? value : scanner.fail(messages.outOfRange(`'${name}'`, min, max), start);
  }

  name(field: Field, vocabulary: Vocabulary): Operand {
    if (vocabulary !== BOOLEANS && this.scanner.isAtInteger()) return this.integer(field);
    return this.context.integers.operandOf(this.lookUp(this.scanner.word(), vocabulary));
  }

  flags(field: Field, vocabulary: Vocabulary): Operand {
    const { scanner } = this;
    let flags = 0;
    let retired: string[] | undefined;
    do {
      if (scanner.isAtInteger()) {
        flags |= Number(this.number(field));
        continue;
      }
      const word = scanner.word();
      const bits = vocabulary.numberOf(word);
      if (bits === undefined && field.name === "flags" && RETIRED_FLAGS.has(word)) {
        this.warnings.once(word, scanner.at - word.length, () => messages.retiredFlag(word));
        (retired ??= []).push(word);
      } else flags |= bits ?? this.lookUp(word, vocabulary);
    } while (scanner.eat(char.BAR));
    if (!retired) return this.context.integers.operandOf(flags >>> 0);
    const names = flags === 0 ? retired.sort() : [vocabulary.nameOfFlags(flags >>> 0), ...retired.sort()];
    return operand(VERBATIM, this.context.words.intern(names.join(" | ")));
  }

  /** An element of a `DIExpression`. */
  element(): Operand {
    const { scanner } = this;
    const { integers } = this.context;
    if (!scanner.isAtInteger()) {
      const word = scanner.word();
      return integers.operandOf(this.lookUp(word, word.startsWith("DW_ATE_") ? ENCODINGS : OPERATIONS));
    }
    const start = scanner.at;
    const value = scanner.integer("an integer");
    const fits = value >= 0 && (typeof value === "number" || value <= MAX_ELEMENT);
    return fits ? integers.operandOf(value) : scanner.fail(messages.outOfRange("an element", 0, MAX_ELEMENT), start);
  }

  private lookUp(word: string, vocabulary: Vocabulary): number {
    const { scanner } = this;
    const value = vocabulary.numberOf(word);
    if (value !== undefined) return value;
    scanner.at -= word.length;
    if (!char.isLetter(scanner.peek())) scanner.expected(vocabulary.description);
    return scanner.fail(messages.unknownName(word, vocabulary.description, vocabulary.names));
  }
}
