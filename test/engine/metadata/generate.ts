import type { Field, NodeKind } from "../../../engine/metadata/kinds/kind.ts";
import { KNOWN_KINDS } from "../../../engine/metadata/kinds/table.ts";

/** A small generator, so that a seed names one input for good. */
export class Random {
  constructor(private state: number) {}

  below(limit: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x45d9f3b);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]) {
    const result = [...items];
    for (let index = result.length - 1; index > 0; index--) {
      const other = this.below(index + 1);
      [result[index], result[other]] = [result[other], result[index]];
    }
    return result;
  }
}

/**
 * A graph in shuffled order, with so few different labels that twins, cascades and cycles are common. It has tuples,
 * inline and distinct nodes, and members and methods of types with and without an identifier.
 */
export function randomGraph(seed: number, first = 0) {
  const random = new Random(seed);
  const size = 4 + random.below(30);
  const backEdges = random.pick([0, 1, 3, 10]);
  const name = (index: number) => `!${first + index}`;
  const types = [size, size + 1, size + 2];
  const reference = (from: number) => {
    if (random.below(10) < backEdges) return name(random.below(size));
    return from + 1 < size ? name(from + 1 + random.below(Math.min(4, size - from - 1))) : `!"leaf${first}"`;
  };
  const item = (from: number): string => {
    const roll = random.below(12);
    if (roll === 0) return `!{${item(from)}}`;
    return roll === 1 ? random.pick(["null", "i8 -1", "i8 255", '!"a"']) : reference(from);
  };
  const node = (index: number) => {
    const roll = random.below(12);
    const rest = `scope: ${name(random.pick(types))}, line: ${random.below(3)}`;
    if (roll === 0) return `!DIDerivedType(tag: DW_TAG_member, name: "m", ${rest}, baseType: ${reference(index)})`;
    if (roll === 1) return `!DISubprogram(linkageName: "f", ${rest}, type: ${reference(index)}, spFlags: 0)`;
    const items = Array.from({ length: random.pick([1, 1, 1, 2, 2, 3]) }, () => item(index));
    return `${roll === 2 ? "distinct " : ""}!{${items.join(", ")}}`;
  };
  const lines = Array.from({ length: size }, (_, index) => `${name(index)} = ${node(index)}`);
  for (const index of types) {
    const identifier = random.pick(["", `, identifier: "T${first}"`, `, identifier: "T${first}"`]);
    const elements = random.pick(["null", name(random.below(size))]);
    const fields = `tag: DW_TAG_class_type, name: "C${first}", elements: ${elements}${identifier}`;
    lines.push(`${name(index)} = !DICompositeType(${fields})`);
  }
  const roots = Array.from({ length: 1 + random.below(size) }, () => name(random.below(size)));
  lines.push(`!graph${seed} = !{${roots.join(", ")}}`);
  return `${random.shuffled(lines).join("\n")}\n`;
}

/** The defaults of LLVM's reader, for the fields that Clang leaves out most. */
const DEFAULTS: Record<string, string[]> = {
  DILocation: ["column: 0", "inlinedAt: null", "isImplicitCode: false", "atomGroup: 0"],
  DIBasicType: ["tag: DW_TAG_base_type", "align: 0", "flags: 0"],
  DIDerivedType: ['name: ""', "scope: null", "line: 0", "align: 0", "flags: 0", "extraData: null"],
  DICompositeType: ['identifier: ""', "baseType: null", "runtimeLang: 0", "vtableHolder: null"],
  DISubroutineType: ["flags: 0", "cc: 0"],
  DISubprogram: ["virtualIndex: 0", "thisAdjustment: 0", "thrownTypes: null", "templateParams: null"],
  DILocalVariable: ["arg: 0", "flags: 0", "align: 0"],
  DITemplateTypeParameter: ['name: ""', "defaulted: false"],
  DITemplateValueParameter: ["tag: DW_TAG_template_value_parameter", "defaulted: false"],
  DIImportedEntity: ['name: ""', "elements: null"],
  DIEnumerator: ["isUnsigned: false"],
  DINamespace: ["exportSymbols: false"],
};

/** Undoes a compiler's uniquing: clones each uniqued node, spells out defaults, redirects half the uses and shuffles. */
export function withClones(module: string, seed: number) {
  const random = new Random(seed);
  const lines = module.split("\n");
  const definitions = lines.filter((line) => /^!\d/.test(line));
  // llvm-as corrupts its heap when a type with an identifier merges after it has got members, so those stay single.
  const scopes = new Set(module.match(/(?<=scope: )!\d+/g));
  const hasOdrMembers = (line: string) => line.includes("identifier: ") && scopes.has(/^!\d+/.exec(line)![0]);
  const uniqued = definitions.filter((line) => !/^!\d+ = distinct/.test(line) && !hasOdrMembers(line));
  const cloneOf = new Map(uniqued.map((line, index) => [/^!\d+/.exec(line)![0], `!${definitions.length + index}`]));
  const clones = uniqued.map((line) => {
    const missing = (DEFAULTS[/= !(\w*)/.exec(line)![1]] ?? []).filter(
      (field) => !new RegExp(`[( ]${field.split(" ")[0]}`).test(line),
    );
    const clone = line.replace(/^!\d+/, (name) => cloneOf.get(name)!);
    return missing.length === 0 ? clone : clone.replace("(", `(${missing.join(", ")}, `);
  });
  const redirect = (line: string) =>
    line.replace(/"[^"]*"|(?<!^)!\d+/g, (name) => (random.below(2) === 0 ? (cloneOf.get(name) ?? name) : name));
  const code = lines.filter((line) => !/^!\d/.test(line));
  return `${[...code, ...random.shuffled([...definitions, ...clones])].map(redirect).join("\n")}\n`;
}

/** Two values for a field, neither of them its default. */
function samplesOf({ syntax, vocabulary, name }: Field): [string, string] {
  if (syntax === "string") return ['"a"', '"b"'];
  if (syntax === "metadata") return ['!{!"a"}', '!{!"b"}'];
  if (syntax === "operands") return ["{i32 1}", "{i32 2}"];
  if (name === "spFlags") return ["DISPFlagPure", "DISPFlagOptimized"];
  if (!vocabulary) return ["1", "2"];
  const names = [...vocabulary.names];
  return [names.at(-1)!, names.at(-2)!];
}

/** What a field needs beside it to be read at all, or to mean anything. */
const COMPANIONS: Record<string, Record<string, string>> = {
  checksum: { checksumkind: "CSK_MD5" },
  checksumkind: { checksum: '"0"' },
  numerator: { kind: "Rational" },
  denominator: { kind: "Rational" },
  ...Object.fromEntries(
    ["Key", "IsAddressDiscriminated", "ExtraDiscriminator", "IsaPointer", "AuthenticatesNullValues"].map((name) => [
      `ptrAuth${name}`,
      { tag: "DW_TAG_LLVM_ptrauth_type", ptrAuthKey: "3" },
    ]),
  ),
};

/** For each field of each kind: the node without it, and two nodes that differ only there. */
export function fieldPairs() {
  return KNOWN_KINDS.flatMap((kind) => kind.writable.map((field) => ({ kind, field, ...nodesFor(kind, field) })));
}

/** What came after LLVM 22, so that its tools cannot judge it. */
export function isNewer(kind: NodeKind, { name }: Field) {
  const isPlacedType = /^DI(Basic|FixedPoint)Type$/.test(kind.name) && ["scope", "file", "line"].includes(name);
  return isPlacedType || kind.name === "DIProperty" || name === "dialect";
}

function nodesFor(kind: NodeKind, field: Field) {
  const base: Record<string, string> = {};
  for (const other of kind.fields) if (other.isRequired) base[other.name] = samplesOf(other)[0];
  if (kind.name === "DISubprogram") Object.assign(base, field.isLegacy ? { isDefinition: "false" } : { spFlags: "0" });
  if (kind.name === "DIGlobalVariableExpression") base.expr = "!DIExpression()";
  if (kind.name === "DICompileUnit") {
    base[field.name.startsWith("sourceLanguage") ? "sourceLanguageName" : "language"] = "1";
  }
  const write = (fields: Record<string, string>) => {
    const isDistinct = kind.mustBeDistinct || (kind.name === "DISubprogram" && fields.isDefinition === "true");
    const list = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
    return `${isDistinct ? "distinct " : ""}!${kind.name}(${list.join(", ")})`;
  };
  const withValue = (value: string) => write({ ...base, ...COMPANIONS[field.name], [field.name]: value });
  return { without: write(base), pair: samplesOf(field).map(withValue), withValue };
}
