import type { MetadataContext } from "../context.ts";
import { ENCODINGS, NEWER_NAMES, OPERATIONS, VIRTUALITIES } from "../kinds/dwarf.ts";
import type { Field } from "../kinds/kind.ts";
import type { Vocabulary } from "../kinds/vocabulary.ts";
import * as messages from "../messages.ts";
import { NULL, operand, STRING, tagOf, VERBATIM, type Integer, type Operand } from "../operand.ts";
import * as char from "./characters.ts";
import type { Scanner } from "./scanner.ts";
import type { Warnings } from "./warnings.ts";

const MAX_ELEMENT = 2n ** 64n - 1n;

/** Reads the values of fields that hold no metadata: numbers, names, flags and strings. */
export class ScalarReader {
  /** Nothing says how many arguments that operation takes, so the names after it stay names, and the numbers numbers. */
  private isAfterUnknownOperation = false;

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
    const value = this.number(field);
    if (!field.isCutTo32Bits) return this.context.integers.operandOf(value);
    const low = field.min < 0 ? BigInt.asIntN(32, BigInt(value)) : BigInt.asUintN(32, BigInt(value));
    return this.context.integers.operandOf(Number(low));
  }

  number({ name, min, max }: Field): Integer {
    const { scanner } = this;
    const start = scanner.at;
    const short = scanner.shortNumber(start);
    // Comparing with a bigint is slow.
    if (short > 0 && (typeof max === "bigint" || short <= max)) return short;
    scanner.at = start;
    return scanner.integerIn(min, max, `'${name}'`);
  }

  name(field: Field, vocabulary: Vocabulary): Operand {
    if (field.takesNumbers && this.scanner.isAtInteger()) return this.integer(field);
    return this.named(this.scanner.word(), vocabulary);
  }

  flags(field: Field, vocabulary: Vocabulary): Operand {
    const { scanner } = this;
    const { integers } = this.context;
    let flags = 0;
    let unknown: Set<string> | undefined;
    do {
      if (scanner.isAtInteger()) {
        flags |= Number(this.number(field));
        continue;
      }
      const word = scanner.word();
      const bits = vocabulary.numberOf(word);
      if (bits === undefined) (unknown ??= new Set()).add(this.unknownName(word, vocabulary));
      else flags |= bits;
    } while (scanner.eat(char.BAR));
    flags >>>= 0;
    if (!unknown) return integers.operandOf(flags);
    const known = flags === 0 ? [] : [vocabulary.nameOfFlags(flags)];
    const text = this.verbatim([...known, ...[...unknown].sort()].join(" | "));
    integers.knownBits.set(text, flags);
    return text;
  }

  /** An element of a `DIExpression`. */
  element(isFirst: boolean): Operand {
    const { scanner } = this;
    if (isFirst) this.isAfterUnknownOperation = false;
    if (scanner.isAtInteger()) return this.context.integers.operandOf(scanner.integerIn(0, MAX_ELEMENT, "an element"));
    const word = scanner.word();
    const value = this.named(word, word.startsWith(ENCODINGS.prefix) ? ENCODINGS : OPERATIONS);
    this.isAfterUnknownOperation ||= tagOf(value) === VERBATIM && OPERATIONS.couldHave(word);
    return this.isAfterUnknownOperation ? this.verbatim(word) : value;
  }

  private named(word: string, vocabulary: Vocabulary): Operand {
    const value = vocabulary.numberOf(word);
    return value === undefined
      ? this.verbatim(this.unknownName(word, vocabulary))
      : this.context.integers.operandOf(value);
  }

  /** Lets the name that was just read pass, if another version of LLVM could have it. */
  private unknownName(word: string, vocabulary: Vocabulary): string {
    const { scanner } = this;
    const { description } = vocabulary;
    const start = scanner.at - word.length;
    // A virtuality becomes two bits of `spFlags`, which have no room for another.
    if (!vocabulary.couldHave(word) || vocabulary === VIRTUALITIES) {
      scanner.at = start;
      if (!char.isLetter(scanner.peek())) scanner.expected(description);
      scanner.fail(messages.wrongName(word, description, vocabulary.names));
    }
    if (!NEWER_NAMES.has(word)) {
      this.warnings.once(word, start, () => messages.unknownName(word, vocabulary.noun, vocabulary.names));
    }
    return word;
  }

  private verbatim(text: string): Operand {
    return operand(VERBATIM, this.context.words.intern(text));
  }
}
