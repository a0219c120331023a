import type { Message } from "../../context/diagnostics.ts";
import * as messages from "../messages.ts";
import { INTEGER, NULL, operand, payloadOf, type Operand } from "../operand.ts";
import type { Integers } from "../pools/integers.ts";
import { SUBPROGRAM_FLAGS, TAGS } from "./dwarf.ts";
import type { NodeKind } from "./kind.ts";
import { COMPILE_UNIT, DERIVED_TYPE, ENUMERATOR, FILE, SUBPROGRAM } from "./table.ts";

const ZERO = operand(INTEGER, 0);
const flag = (name: string): number => SUBPROGRAM_FLAGS.numberOf(`DISPFlag${name}`) ?? 0;
const DEFINITION = flag("Definition");
const SP_FLAGS = SUBPROGRAM.indexOf("spFlags");
const PTRAUTH_TAG = operand(INTEGER, TAGS.numberOf("DW_TAG_LLVM_ptrauth_type") ?? 0);
const PTRAUTH_KEY = DERIVED_TYPE.indexOf("ptrAuthKey");
const ADDRESS_SPACE = DERIVED_TYPE.indexOf("dwarfAddressSpace");

/** A node's fields as they were read: `values[start + index]`, with a bit in `written` for each that was there. */
export interface Draft {
  values: Int32Array;
  start: number;
  written: number;
  isDistinct: boolean;
}

/** Applies the rules that span fields. Brings other spellings to the stored one, and returns what is wrong. */
export function applyRules(kind: NodeKind, draft: Draft, integers: Integers): Message | undefined {
  if (kind.mustBeDistinct && !draft.isDistinct) return messages.mustBeDistinct(`a ${kind.name}`);
  switch (kind) {
    case SUBPROGRAM:
      return subprogram(draft, integers);
    case DERIVED_TYPE:
      return derivedType(draft, integers);
    case ENUMERATOR: {
      const [value, isUnsigned] = read(kind, draft, "value", "isUnsigned");
      return isUnsigned !== ZERO && integers.valueOf(value) < 0 ? messages.negativeUnsigned() : undefined;
    }
    case FILE: {
      const isWhole = isWritten(kind, draft, "checksum") === isWritten(kind, draft, "checksumkind");
      return isWhole ? undefined : messages.halfAChecksum();
    }
    case COMPILE_UNIT: {
      const [language, languageName] = read(kind, draft, "language", "sourceLanguageName");
      if ((language === NULL) === (languageName === NULL)) return messages.needsOneLanguage();
      const hasVersion = isWritten(kind, draft, "sourceLanguageVersion");
      return hasVersion && languageName === NULL ? messages.versionWithoutName() : undefined;
    }
    default:
      return undefined;
  }
}

export function isDefinition(spFlags: Operand, integers: Integers): boolean {
  return (Number(integers.valueOf(spFlags)) & DEFINITION) !== 0;
}

function subprogram(draft: Draft, integers: Integers): Message | undefined {
  const slot = draft.start + SP_FLAGS;
  if (draft.values[slot] === NULL) {
    const legacy = read(SUBPROGRAM, draft, "virtuality", "isLocal", "isDefinition", "isOptimized").map(payloadOf);
    const flags =
      legacy[0] | (legacy[1] * flag("LocalToUnit")) | (legacy[2] * DEFINITION) | (legacy[3] * flag("Optimized"));
    draft.values[slot] = operand(INTEGER, flags);
  }
  const isWrong = !draft.isDistinct && isDefinition(draft.values[slot], integers);
  return isWrong ? messages.mustBeDistinct("a DISubprogram that is a definition") : undefined;
}

function derivedType({ values, start }: Draft, integers: Integers): undefined {
  const space = values[start + ADDRESS_SPACE];
  if (space !== NULL && integers.valueOf(space) === 0xffffffff) values[start + ADDRESS_SPACE] = NULL;
  // Without a key there is no signing scheme for the other `ptrAuth` fields to describe.
  if (values[start + PTRAUTH_KEY] !== ZERO || values[start] === PTRAUTH_TAG) return;
  for (let index = PTRAUTH_KEY + 1; index < DERIVED_TYPE.fields.length; index++) values[start + index] = ZERO;
}

function isWritten(kind: NodeKind, draft: Draft, field: string): boolean {
  return (draft.written & (1 << kind.indexOf(field))) !== 0;
}

function read(kind: NodeKind, draft: Draft, ...fields: string[]): Operand[] {
  return fields.map((field) => draft.values[draft.start + kind.indexOf(field)]);
}
