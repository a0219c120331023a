import type { ByteString } from "../../context/bytes.ts";
import { quote } from "./quoting.ts";
import { FLOAT_FORMATS } from "./floats.ts";
import { KeyedPool, type Entry } from "./keyed-pool.ts";
import type { NameTable } from "./name-table.ts";

const TYPE_KINDS = [
  "other",
  "integer",
  "byte",
  "float",
  "pointer",
  "array",
  "vector",
  "function",
  "struct",
  "named",
  "target",
] as const;
export type TypeKind = (typeof TYPE_KINDS)[number];

export interface Type extends Entry {
  readonly kind: TypeKind;
  /** The bits of an integer or a byte, or the length of an array or vector. */
  readonly size: number;
  /** Of an array or vector, the one type of its elements. A named struct's are not part of its identity. */
  readonly elements: readonly Type[];
}

/** Types are equal by their structure, except for named structs, which are equal only to themselves. */
export class Types {
  readonly pool = new KeyedPool<Type>("Types");
  /** The bodies of the named structs. */
  readonly definitions = new KeyedPool<Entry>("Named structs");
  /** Types of one word, and the names that stand for a type which is no struct. */
  private readonly bySpelling = new Map<ByteString, Type>();

  constructor(private readonly words: NameTable) {}

  /** Whether the word starts a type. */
  isKeyword(word: string): boolean {
    return this.bySpelling.has(word) || FLOAT_FORMATS.has(word) || KEYWORD.test(word);
  }

  /** A type that is written as one keyword. */
  simple(word: string): Type {
    let type = this.bySpelling.get(word);
    if (type) {
      this.pool.requests++;
      return type;
    }
    const width = Number(SIZED_TYPE.exec(word)?.[1] ?? 0);
    const kind = word[0] === "i" ? "integer" : "byte";
    if (word === "ptr") type = this.pointer("0");
    else if (width > 0) type = this.intern(kind, [], width, [], () => word[0] + width);
    else type = this.intern(FLOAT_FORMATS.has(word) ? "float" : "other", [this.words.intern(word)], 0, [], () => word);
    this.bySpelling.set(word, type);
    return type;
  }

  pointer(addressSpace: ByteString): Type {
    const spell = (): string => (addressSpace === "0" ? "ptr" : `ptr addrspace(${addressSpace})`);
    return this.intern("pointer", [this.words.intern(addressSpace)], 0, [], spell);
  }

  array(length: bigint, element: Type): Type {
    return this.intern("array", wordsOf(length), Number(length), [element], () => `[${length} x ${element.text}]`);
  }

  vector(length: bigint, element: Type, isScalable: boolean): Type {
    const spell = (): string => `<${isScalable ? "vscale x " : ""}${length} x ${element.text}>`;
    return this.intern("vector", [Number(isScalable), ...wordsOf(length)], Number(length), [element], spell);
  }

  struct(elements: readonly Type[], isPacked: boolean): Type {
    return this.intern("struct", [Number(isPacked)], elements.length, elements, () =>
      braces(textsOf(elements), isPacked),
    );
  }

  function(result: Type, parameters: readonly Type[], isVariadic: boolean): Type {
    const spell = (): string =>
      `${result.text} (${[...textsOf(parameters), ...(isVariadic ? ["..."] : [])].join(", ")})`;
    return this.intern("function", [Number(isVariadic)], 0, [result, ...parameters], spell);
  }

  target(name: ByteString, parameters: readonly ByteString[]): Type {
    const text = `target(${[quote(name), ...parameters].join(", ")})`;
    return this.intern("target", [this.words.intern(text)], 0, [], () => text);
  }

  /** `name` has its sigil. */
  named(name: ByteString): Type {
    return this.bySpelling.get(name) ?? this.intern("named", [this.words.intern(name)], 0, [], () => name);
  }

  defineStruct(name: ByteString, body: ByteString): void {
    this.definitions.intern([this.named(name).id], (id) => ({ id, text: `${name} = type ${body}` }));
  }

  defineAlias(name: ByteString, type: Type): void {
    // Aliases of aliases can double in length at each step, so a long one stays a name.
    if (type.text.length <= LONGEST_ALIAS) this.bySpelling.set(name, type);
  }

  private intern(kind: TypeKind, parts: number[], size: number, elements: readonly Type[], spell: () => string): Type {
    const key = [TYPE_KINDS.indexOf(kind), size | 0, ...parts];
    for (const element of elements) key.push(element.id);
    return this.pool.intern(key, (id) => ({ id, text: spell(), kind, size, elements }));
  }
}

const LONGEST_ALIAS = 1_000;
/** `i32` or `b8`, which ends at its last digit whatever follows. */
export const SIZED_TYPE = /^[ib](\d+)/;
const KEYWORD = /^(?:[ib]\d+|ptr|void|label|metadata|token|x86_amx|x86_mmx|target)$/;

export function holdsInteger({ kind }: Type): boolean {
  return kind === "integer" || kind === "byte";
}

/** Whether a constant, or an element of an aggregate, can have the type. */
export function isData({ kind, text }: Type): boolean {
  return kind !== "function" && (kind !== "other" || (text !== "void" && text !== "label" && text !== "metadata"));
}

export function textsOf(entries: readonly Entry[]): ByteString[] {
  return entries.map((entry) => entry.text);
}

export function braces(items: readonly ByteString[], isPacked: boolean): ByteString {
  const body = items.length === 0 ? "{}" : `{ ${items.join(", ")} }`;
  return isPacked ? `<${body}>` : body;
}

/** A number of any size and sign, as part of a key. */
export function wordsOf(value: bigint): number[] {
  const words = [];
  let rest = value;
  for (; rest !== 0n && rest !== -1n; rest >>= 30n) words.push(Number(BigInt.asUintN(30, rest)));
  words.push(Number(rest));
  return words;
}
