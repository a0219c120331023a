import type { ByteString } from "../../context/bytes.ts";
import { quote } from "./quoting.ts";
import { FLOAT_FORMATS, printFloat } from "./floats.ts";
import { KeyedPool, type Entry } from "./keyed-pool.ts";
import type { NameTable } from "./name-table.ts";
import { braces, holdsInteger, textsOf, wordsOf, type Type } from "./types.ts";

const FORMS = [
  "integer",
  "float",
  "zero",
  "undef",
  "poison",
  "bytes",
  "splat",
  "aggregate",
  "global",
  "expression",
] as const;
export type Form = (typeof FORMS)[number];

/** Its text includes its type. */
export interface Constant extends Entry {
  readonly form: Form;
  readonly type: Type;
  /** An integer's signed value, or a float's bits. */
  readonly value: bigint;
}

/** Each constant has one form, however it is spelled: `[i32 0, i32 0]` is `zeroinitializer`, and `i8 255` is `i8 -1`. */
export class Constants {
  readonly pool = new KeyedPool<Constant>("Constants");

  constructor(private readonly words: NameTable) {}

  integer(type: Type, written: bigint): Constant {
    const value = BigInt.asIntN(type.size, written);
    return this.intern("integer", type, wordsOf(value), () => String(type.text === "i1" ? value !== 0n : value), value);
  }

  float(type: Type, bits: bigint): Constant {
    const format = FLOAT_FORMATS.get(type.text);
    return this.intern("float", type, wordsOf(bits), () => (format ? printFloat(bits, format) : ""), bits);
  }

  zero(type: Type): Constant {
    if (holdsInteger(type)) return this.integer(type, 0n);
    if (type.kind === "float") return this.float(type, 0n);
    const spell = (): string => (type.kind === "pointer" ? "null" : type.text === "token" ? "none" : "zeroinitializer");
    return this.intern("zero", type, [], spell);
  }

  indeterminate(type: Type, form: "undef" | "poison"): Constant {
    return this.intern(form, type, [], () => form);
  }

  bytes(type: Type, bytes: ByteString): Constant {
    if (/^\0*$/.test(bytes)) return this.zero(type);
    return this.intern("bytes", type, [this.words.intern(bytes)], () => `c${quote(bytes)}`);
  }

  splat(type: Type, element: Constant): Constant {
    return this.uniform(type, [element]) ?? this.intern("splat", type, [element.id], () => `splat (${element.text})`);
  }

  aggregate(type: Type, elements: readonly Constant[], isPacked: boolean): Constant {
    const uniform = this.uniform(type, elements);
    if (uniform) return uniform;
    if (type.kind === "vector" && elements.every((element) => element === elements[0])) {
      return this.splat(type, elements[0]);
    }
    if (type.kind === "array" && elements.every((element) => element.form === "integer" && element.type.size === 8)) {
      return this.bytes(type, Buffer.from(elements.map((element) => Number(element.value))).toString("latin1"));
    }
    const key = elements.map((element) => element.id);
    return this.intern("aggregate", type, key, () => {
      if (type.kind === "array") return `[${textsOf(elements).join(", ")}]`;
      return type.kind === "vector" ? `<${textsOf(elements).join(", ")}>` : braces(textsOf(elements), isPacked);
    });
  }

  /** `name` has its sigil. */
  global(type: Type, name: ByteString): Constant {
    return this.intern("global", type, [this.words.intern(name)], () => name);
  }

  /** Equal if it is written with the same words around the same constants. It is not folded. */
  expression(type: Type, parts: readonly (ByteString | Constant)[]): Constant {
    const key = parts.map((part) => (typeof part === "string" ? ~this.words.intern(part) : part.id));
    const spell = (): string => parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
    return this.intern("expression", type, key, spell);
  }

  private uniform(type: Type, elements: readonly Constant[]): Constant | undefined {
    if (elements.every(isZero)) return this.zero(type);
    const { form } = elements[0];
    const isIndeterminate = (form === "undef" || form === "poison") && elements.every((other) => other.form === form);
    return isIndeterminate ? this.indeterminate(type, form) : undefined;
  }

  private intern(form: Form, type: Type, key: number[], spell: () => ByteString, value = 0n): Constant {
    key.push(FORMS.indexOf(form), type.id);
    return this.pool.intern(key, (id) => ({ id, text: `${type.text} ${spell()}`, form, type, value }));
  }
}

function isZero({ form, value }: Constant): boolean {
  return form === "zero" || ((form === "integer" || form === "float") && value === 0n);
}
