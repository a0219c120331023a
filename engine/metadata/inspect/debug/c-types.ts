// Types and declarations as C and C++ spell them.
import { NO_NODE, NULL, type NodeId } from "../../operand.ts";
import type { DebugInfo } from "./info.ts";

/** Types can hold themselves, and share parts without end. */
const MOST_STEPS = 400;
const QUALIFIERS: Readonly<Record<string, string>> = {
  const_type: "const",
  volatile_type: "volatile",
  restrict_type: "restrict",
  atomic_type: "_Atomic",
  immutable_type: "immutable",
};
const POINTERS: Readonly<Record<string, string>> = {
  pointer_type: "*",
  reference_type: "&",
  rvalue_reference_type: "&&",
};
const KEYWORDS: Readonly<Record<string, string>> = {
  structure_type: "struct",
  class_type: "class",
  union_type: "union",
  enumeration_type: "enum",
};
/** These stand for their `baseType`, and are no types of their own. */
const TRANSPARENT = ["member", "inheritance", "variable", "friend", "LLVM_ptrauth_type"];

/** `const Point *const p`, or without a name the type alone. */
export function declaration(info: DebugInfo, type: NodeId, name = ""): string {
  return new Speller(info).declare(type, name);
}

/** With the namespaces and classes around it. */
export function qualifiedName(info: DebugInfo, node: NodeId): string {
  const outer = info.chain(info.node(node, "scope"), "scope", "DIScope");
  const local = outer.findIndex((scope) => !info.is(scope, "DINamespace") && !info.is(scope, "DICompositeType"));
  const nameOf = (each: NodeId): string =>
    info.text(each) ||
    (info.is(each, "DINamespace") ? "(anonymous namespace)" : `(unnamed ${KEYWORDS[info.tag(each)] ?? "type"})`);
  return [node, ...outer.slice(0, local < 0 ? undefined : local)].map(nameOf).reverse().join("::");
}

/** What a type comes to without its typedefs and qualifiers. */
export function underlying(info: DebugInfo, type: NodeId): NodeId {
  const links = info.chain(type, "baseType", "DIType");
  const isAlias = (tag: string): boolean =>
    tag === "typedef" || tag === "template_alias" || tag in QUALIFIERS || TRANSPARENT.includes(tag);
  return links.find((link) => !isAlias(info.tag(link))) ?? NO_NODE;
}

export function keywordOf(info: DebugInfo, type: NodeId): string | undefined {
  return KEYWORDS[info.tag(type)];
}

class Speller {
  private steps = 0;

  constructor(private readonly info: DebugInfo) {}

  /** From the name outwards, as a declarator is read. `qualifiers` wait for the pointer or the name that they are of. */
  declare(type: NodeId, inner: string, qualifiers: readonly string[] = []): string {
    const { info } = this;
    const around = (base: string): string =>
      [...qualifiers, base].join(" ") + (inner === "" || inner[0] === "[" ? "" : " ") + inner;
    if (type === NO_NODE) return around("void");
    if (++this.steps > MOST_STEPS) return around("…");
    if (!info.is(type, "DIType")) return around(info.context.survey.nameOf(type));
    const tag = info.tag(type);
    const base = info.node(type, "baseType");
    const grouped = /^(?:[*&]|[^([]*::\*)/.test(inner) ? `(${inner})` : inner;
    if (TRANSPARENT.includes(tag)) return this.declare(base, inner, qualifiers);
    if (tag in QUALIFIERS) return this.declare(base, inner, [...new Set([...qualifiers, QUALIFIERS[tag]])]);
    if (info.is(type, "DISubroutineType")) return this.declareFunction(type, grouped);
    // Rust names its pointers, and that is how its users know them.
    if (info.text(type) !== "") return around(qualifiedName(info, type));
    if (tag in POINTERS || tag === "ptr_to_member_type") {
      const mark = POINTERS[tag] ?? `${this.declare(info.node(type, "extraData"), "")}::*`;
      const isApart = qualifiers.length > 0 && inner !== "" && inner[0] !== "[";
      return this.declare(base, `${mark}${qualifiers.join(" ")}${isApart ? " " : ""}${inner}`);
    }
    if (tag !== "array_type") return around(qualifiedName(info, type));
    if (info.hasFlag(type, "DIFlagVector"))
      return around(`${this.declare(base, "")} __attribute__((vector_size(${(info.number(type, "size") ?? 0) / 8})))`);
    const lengths = info.items(type, "elements").map((range) => `[${this.lengthOf(range)}]`);
    return this.declare(base, grouped + (lengths.join("") || "[]"), qualifiers);
  }

  /** A method's first parameter is `this`, whose qualifiers go after the others. */
  private declareFunction(type: NodeId, inner: string): string {
    const { info } = this;
    const [result = NO_NODE, ...all] = info.items(type, "types");
    const object = info.hasFlag(all.at(0) ?? NO_NODE, "DIFlagObjectPointer") ? all.shift() : undefined;
    const parameters = all.map((each) => (each === NO_NODE ? "..." : this.declare(each, "")));
    const own = info.chain(info.node(object ?? NO_NODE, "baseType"), "baseType", "DIDerivedType");
    const after = [
      ...own.flatMap((each) => QUALIFIERS[info.tag(each)] ?? []),
      ...(info.hasFlag(type, "DIFlagLValueReference")
        ? ["&"]
        : info.hasFlag(type, "DIFlagRValueReference")
          ? ["&&"]
          : []),
    ];
    return this.declare(result, [`${inner}(${parameters.join(", ")})`, ...after].join(" "));
  }

  /** `*` for one that is only known at run time. */
  private lengthOf(range: NodeId): string {
    const { info } = this;
    const [count, lower = 0, upper] = ["count", "lowerBound", "upperBound"].map((field) => info.number(range, field));
    if (count !== undefined) return count < 0 ? "" : String(count);
    if (upper !== undefined) return String(upper - lower + 1);
    return ["count", "upperBound"].some((field) => info.context.graph.nodes.field(range, field) !== NULL) ? "*" : "";
  }
}
