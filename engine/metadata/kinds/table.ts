import { INTEGER, NULL, operand } from "../operand.ts";
import * as dwarf from "./dwarf.ts";
import { format, NodeKind, type Format, type KindOptions } from "./kind.ts";
import type { Vocabulary } from "./vocabulary.ts";

const required = (base: Format): Format => ({ ...base, isRequired: true });
/** Absent, which differs from every number. */
const optional = (base: Format): Format => ({ ...base, defaultValue: NULL });
const legacy = (base: Format): Format => ({ ...base, isLegacy: true });
const unkeyed = (base: Format): Format => ({ ...base, isKey: false });
const byNameOnly = (base: Format): Format => ({ ...base, takesNumbers: false });
const cut = (base: Format): Format => ({ ...base, isCutTo32Bits: true });
const unsigned = (max: number | bigint): Format => format("integer", { max });
const named = (vocabulary: Vocabulary, fallback?: string): Format =>
  format("name", { vocabulary, defaultValue: operand(INTEGER, vocabulary.numberOf(fallback ?? "") ?? 0) });
const tag = (fallback: string): Format => named(dwarf.TAGS, `DW_TAG_${fallback}`);

const INT64 = { min: -(2n ** 63n), max: 2n ** 63n - 1n };
const UINT64_MAX = 2n ** 64n - 1n;

const node = format("metadata");
const someNode = format("metadata", { isRequired: true, mayBeEmpty: false });
const string = format("string");
const [u8, u16, u32, u64] = [0xff, 0xffff, 0xffffffff, UINT64_MAX].map(unsigned);
const i32 = format("integer", { min: -(2 ** 31), max: 2 ** 31 - 1 });
const i64 = format("integer", INT64);
const anyInteger = format("integer", { min: -Infinity, max: Infinity });
const no = byNameOnly(named(dwarf.BOOLEANS));
const yes = byNameOnly(named(dwarf.BOOLEANS, "true"));
const anyTag = required(named(dwarf.TAGS));
const encoding = named(dwarf.ENCODINGS);
const flags = format("flags", { vocabulary: dwarf.FLAGS });
const size = format("quantity", { max: UINT64_MAX });
const bound = format("quantity", INT64);
const computed = format("computed", INT64);
const place = { file: node, line: u32 };

/** The classes that have no nodes of their own, each with its parent. */
export const ABSTRACT_KINDS: Readonly<Record<string, string | undefined>> = {
  MDNode: undefined,
  DINode: "MDNode",
  DIScope: "DINode",
  DIType: "DIScope",
  DILocalScope: "DIScope",
  DILexicalBlockBase: "DILocalScope",
  DITemplateParameter: "DINode",
  DIVariable: "DINode",
  DIMacroNode: "MDNode",
};

// prettier-ignore
const TABLE: Readonly<Record<string, KindOptions>> = {
  MDTuple: { parent: "MDNode", list: "metadata" },
  // Not one of LLVM's: the value of an unknown field, as text around the nodes that it mentions.
  "(verbatim)": { parent: "MDNode", list: "pieces" },
  DIExpression: { parent: "MDNode", list: "operations" },
  DIArgList: { parent: "MDNode", list: "values" },
  DIAssignID: { parent: "MDNode", mustBeDistinct: true },
  DILocation: {
    parent: "MDNode",
    fields: { line: u32, column: u16, scope: someNode, inlinedAt: node, isImplicitCode: no, atomGroup: u64, atomRank: u8 },
  },
  // Clang 5 leaves `expr` out.
  DIGlobalVariableExpression: { parent: "MDNode", fields: { var: required(node), expr: node } },
  GenericDINode: { parent: "DINode", fields: { tag: anyTag, header: string, operands: format("operands") } },
  DISubrange: {
    parent: "DINode",
    fields: { count: { ...bound, min: -1, mayBeEmpty: false, takesAnyWidth: true }, lowerBound: bound, upperBound: bound, stride: bound },
  },
  DIGenericSubrange: {
    parent: "DINode",
    fields: { count: computed, lowerBound: computed, upperBound: computed, stride: computed },
  },
  DIEnumerator: { parent: "DINode", fields: { name: required(string), value: required(anyInteger), isUnsigned: no } },
  DIBasicType: {
    parent: "DIType",
    fields: {
      tag: tag("base_type"), name: string, scope: node, ...place, size, align: u32, dataSize: u32, encoding,
      num_extra_inhabitants: u32, flags,
    },
  },
  DIFixedPointType: {
    parent: "DIBasicType",
    fields: {
      tag: unkeyed(tag("base_type")), name: string, scope: node, ...place, size, align: u32,
      encoding: unkeyed(encoding), flags, kind: named(dwarf.FIXED_POINT_KINDS), factor: cut(i64), numerator: anyInteger,
      denominator: anyInteger,
    },
  },
  DIStringType: {
    parent: "DIType",
    fields: {
      tag: tag("string_type"), name: string, stringLength: node, stringLengthExpression: node,
      stringLocationExpression: node, size, align: u32, encoding,
    },
  },
  DISubrangeType: {
    parent: "DIType",
    fields: {
      name: string, scope: node, ...place, size, align: u32, flags, baseType: node,
      lowerBound: bound, upperBound: bound, stride: bound, bias: bound,
    },
  },
  DIDerivedType: {
    parent: "DIType",
    odrKey: ["tag", "name", "scope"],
    fields: {
      tag: anyTag, name: string, scope: node, ...place, baseType: required(node), size, align: u32, offset: size, flags,
      extraData: node, dwarfAddressSpace: optional(u32), annotations: node, ptrAuthKey: unsigned(7),
      ptrAuthIsAddressDiscriminated: no, ptrAuthExtraDiscriminator: u16, ptrAuthIsaPointer: no,
      ptrAuthAuthenticatesNullValues: no,
    },
  },
  DICompositeType: {
    parent: "DIType",
    fields: {
      tag: anyTag, name: string, scope: node, ...place, baseType: node, size, align: u32, offset: size,
      num_extra_inhabitants: u32, flags, elements: node, runtimeLang: named(dwarf.LANGUAGES), vtableHolder: node,
      templateParams: node, identifier: string, discriminator: node, dataLocation: node, associated: node,
      allocated: node, rank: bound, annotations: node, specification: node,
      enumKind: unkeyed(optional(named(dwarf.ENUM_KINDS))), bitStride: node,
    },
  },
  DISubroutineType: {
    parent: "DIType",
    fields: { flags, cc: named(dwarf.CALLING_CONVENTIONS), types: required(node) },
  },
  DIFile: {
    parent: "DIScope",
    fields: {
      filename: required(string), directory: required(string), checksumkind: byNameOnly(named(dwarf.CHECKSUM_KINDS)),
      checksum: string, source: format("string", { keepsEmpty: true }),
    },
  },
  DICompileUnit: {
    parent: "DIScope",
    mustBeDistinct: true,
    fields: {
      language: optional(named(dwarf.LANGUAGES)), sourceLanguageName: optional(named(dwarf.LANGUAGE_NAMES)),
      sourceLanguageVersion: u32, file: someNode, producer: string, isOptimized: no, flags: string, runtimeVersion: u32,
      splitDebugFilename: string, emissionKind: named(dwarf.EMISSION_KINDS), enums: node, retainedTypes: node,
      globals: node, imports: node, macros: node, dwoId: u64, splitDebugInlining: yes, debugInfoForProfiling: no,
      nameTableKind: named(dwarf.NAME_TABLE_KINDS), rangesBaseAddress: no, sysroot: string, sdk: string,
      dialect: { ...optional(named(dwarf.DIALECTS)), min: 1 },
    },
  },
  DISubprogram: {
    parent: "DILocalScope",
    odrKey: ["linkageName", "scope", "templateParams"],
    fields: {
      name: string, linkageName: string, scope: node, ...place, type: node, scopeLine: u32, containingType: node,
      virtualIndex: u32, thisAdjustment: i32, flags,
      spFlags: optional(format("flags", { vocabulary: dwarf.SUBPROGRAM_FLAGS })), unit: node, templateParams: node,
      declaration: node, retainedNodes: node, thrownTypes: node, annotations: node, targetFuncName: string,
      keyInstructions: no, isLocal: legacy(no), isDefinition: legacy(yes), isOptimized: legacy(no),
      virtuality: legacy(named(dwarf.VIRTUALITIES)),
    },
  },
  DILexicalBlock: { parent: "DILexicalBlockBase", fields: { scope: someNode, ...place, column: u16 } },
  DILexicalBlockFile: {
    parent: "DILexicalBlockBase",
    fields: { scope: someNode, file: node, discriminator: required(u32) },
  },
  DICommonBlock: { parent: "DIScope", fields: { scope: required(node), declaration: node, name: string, ...place } },
  DINamespace: { parent: "DIScope", fields: { name: string, scope: required(node), exportSymbols: no } },
  DIModule: {
    parent: "DIScope",
    fields: {
      scope: required(node), name: required(string), configMacros: string, includePath: string, apinotes: string,
      ...place, isDecl: no,
    },
  },
  DITemplateTypeParameter: {
    parent: "DITemplateParameter",
    fields: { name: string, type: required(node), defaulted: no },
  },
  DITemplateValueParameter: {
    parent: "DITemplateParameter",
    fields: { tag: tag("template_value_parameter"), name: string, type: node, defaulted: no, value: required(node) },
  },
  DIGlobalVariable: {
    parent: "DIVariable",
    fields: {
      name: format("string", { mayBeEmpty: false }), linkageName: string, scope: node, ...place, type: node,
      isLocal: no, isDefinition: yes, declaration: node, templateParams: node, align: u32, annotations: node,
    },
  },
  DILocalVariable: {
    parent: "DIVariable",
    fields: { name: string, arg: u16, scope: someNode, ...place, type: node, flags, align: u32, annotations: node },
  },
  DILabel: {
    parent: "DINode",
    fields: {
      scope: someNode, name: required(string), file: required(node), line: required(u32), column: u16,
      isArtificial: no, coroSuspendIdx: optional(cut(u64)),
    },
  },
  DIObjCProperty: {
    parent: "DINode",
    fields: { name: string, ...place, setter: string, getter: string, attributes: u32, type: node },
  },
  DIProperty: { parent: "DINode", fields: { name: string, ...place, type: node, backing_storage: node } },
  DIImportedEntity: {
    parent: "DINode",
    fields: { tag: anyTag, name: string, scope: required(node), entity: node, ...place, elements: node },
  },
  DIMacro: {
    parent: "DIMacroNode",
    fields: { type: required(named(dwarf.MACRO_TYPES)), line: u32, name: required(string), value: string },
  },
  DIMacroFile: {
    parent: "DIMacroNode",
    fields: { type: named(dwarf.MACRO_TYPES, "DW_MACINFO_start_file"), line: u32, file: required(node), nodes: node },
  },
};

/** LLVM 22's kinds, with what has been added since. A kind's id is its index. */
export const KNOWN_KINDS: readonly NodeKind[] = Object.entries(TABLE).map(
  ([name, options], id) => new NodeKind(id, name, options),
);

const known = (name: string): NodeKind => KNOWN_KINDS[Object.keys(TABLE).indexOf(name)];

export const TUPLE = known("MDTuple");
export const PIECES = known("(verbatim)");
export const EXPRESSION = known("DIExpression");
export const ARG_LIST = known("DIArgList");
export const LOCATION = known("DILocation");
export const ENUMERATOR = known("DIEnumerator");
export const DERIVED_TYPE = known("DIDerivedType");
export const COMPOSITE_TYPE = known("DICompositeType");
export const FILE = known("DIFile");
export const COMPILE_UNIT = known("DICompileUnit");
export const SUBPROGRAM = known("DISubprogram");
