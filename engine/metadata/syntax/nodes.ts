import type { MetadataContext } from "../context.ts";
import type { Written } from "../graph/graph.ts";
import { IntList } from "../../context/int-list.ts";
import { NO_NUMBER, TEMPORARY } from "../graph/nodes.ts";
import { OPERATIONS } from "../kinds/dwarf.ts";
import type { Field, NodeKind } from "../kinds/kind.ts";
import { UNLABELLED } from "../kinds/kinds.ts";
import { applyRules, type Draft } from "../kinds/rules.ts";
import {
  ARG_LIST,
  DERIVED_TYPE,
  EXPRESSION,
  KNOWN_KINDS,
  LOCATION,
  PIECES,
  SUBPROGRAM,
  TUPLE,
} from "../kinds/table.ts";
import * as messages from "../messages.ts";
import * as tags from "../operand.ts";
import { NO_NODE, nodeOperand, NULL, operand, type NodeId, type Operand } from "../operand.ts";
import * as char from "./characters.ts";
import type { ConstantReader } from "./constants.ts";
import { ScalarReader } from "./scalars.ts";
import type { Scanner } from "./scanner.ts";
import { Warnings } from "./warnings.ts";

const MAX_NUMBER = 2 ** 32 - 2;
const CHECKPOINT_ROWS = 8192;
const PUSH_SIGNED = operand(tags.INTEGER, OPERATIONS.numberOf("DW_OP_consts") ?? 0);
const COMMON_KINDS = [LOCATION, SUBPROGRAM, DERIVED_TYPE];
const COMMON_OPENINGS = COMMON_KINDS.map((kind) => Buffer.from(`${kind.name}(`));

/** Reads nodes and their operands. */
export class NodeReader {
  /** The operands of the nodes being read, the innermost last. */
  private readonly stack = new IntList();
  private readonly draft: Draft = { values: this.stack.data, start: 0, written: 0, isDistinct: false };
  private readonly warnings: Warnings;
  private readonly scalars: ScalarReader;
  private readonly expressions = new Map<string, NodeId>();
  private nextCheckpoint = CHECKPOINT_ROWS;

  constructor(
    private readonly scanner: Scanner,
    private readonly context: MetadataContext,
    private readonly constants: ConstantReader,
  ) {
    this.warnings = new Warnings(context, scanner.base);
    this.scalars = new ScalarReader(scanner, context, this.warnings);
  }

  /** The `42` of `!42`. */
  number(): number {
    const { scanner } = this;
    const short = scanner.shortNumber(scanner.at);
    return short >= 0 ? short : Number(scanner.integerIn(0, MAX_NUMBER, "a node's number", "a node's number"));
  }

  /** What follows `!42`, which starts at `start`. */
  definition(number: number, start: number): void {
    const { scanner } = this;
    const { graph, numbers } = this.context;
    const earlier = numbers.get(number);
    if (earlier !== NO_NODE && graph.nodes.state[earlier] !== TEMPORARY) {
      scanner.failAsRepeat(`!${number}`, start, graph.nodes.start[earlier]);
    }
    scanner.expect(char.EQUALS);
    const written = scanner.eatWord("distinct") ? "distinct" : "numbered";
    // Before LLVM 3.6, metadata had a type.
    if (!scanner.eat(char.BANG) && !(scanner.eatWord("metadata") && scanner.eat(char.BANG))) scanner.expected("a node");
    this.stack.length = scanner.depth = 0;
    const node = this.body(written, start, false);
    graph.nodes.number[node] = number;
    const temporary = numbers.get(number);
    numbers.set(number, node);
    if (temporary !== NO_NODE) graph.replaceTemporary(temporary, node);
  }

  /** `!42`, or a node written in place. Only a call or a debug record may hold a `DIArgList`. */
  node(allowsArgList = false): NodeId {
    const { scanner } = this;
    if (scanner.peek() !== char.BANG) scanner.expected("a node");
    const start = scanner.at;
    const expression = this.knownExpression(start);
    if (expression !== NO_NODE) return expression;
    scanner.at++;
    if (this.isAtNumber()) return this.reference(this.number(), start);
    scanner.at = start + 1;
    const node = this.body("inline", start, allowsArgList);
    if (this.context.graph.nodes.kindOf(node) === EXPRESSION) {
      this.expressions.set(scanner.text.slice(start, scanner.at), node);
    }
    return node;
  }

  /** The commonest operand by far: `!42`, right at the cursor. Otherwise `NO_NODE`, and nothing is read. */
  plainReference(): NodeId {
    const { scanner } = this;
    const start = scanner.at;
    const number = scanner.bytes[start] === char.BANG ? scanner.shortNumber(start + 1) : -1;
    return number < 0 ? NO_NODE : this.reference(number, start);
  }

  /** Each debug record spells its `DIExpression` out, and there are few different ones. */
  private knownExpression(start: number): NodeId {
    const { scanner } = this;
    if (!scanner.text.startsWith("!DIExpression(", start)) return NO_NODE;
    const end = scanner.text.indexOf(")", start) + 1;
    const node = this.expressions.get(scanner.text.slice(start, end));
    if (node === undefined) return NO_NODE;
    this.context.graph.requests.data[EXPRESSION.id]++;
    scanner.at = end;
    return node;
  }

  /** A node, a string, a constant or `null`. */
  metadata(): Operand {
    const { scanner } = this;
    const plain = this.plainReference();
    if (plain !== NO_NODE) return nodeOperand(plain);
    if (scanner.peek() !== char.BANG) return scanner.eatWord("null") ? NULL : this.constant();
    if (!this.isAtString()) return nodeOperand(this.node());
    scanner.at++;
    return operand(tags.STRING, this.context.strings.intern(scanner.string()));
  }

  /** At a `!`, which may stand apart from its string. */
  isAtString(): boolean {
    const { scanner } = this;
    const start = scanner.at++;
    const isString = scanner.peek() === char.QUOTE;
    scanner.at = start;
    return isString;
  }

  /** After a `!`. A letter that touches it starts a name, even in `!u0x1`. */
  private isAtNumber(): boolean {
    const { scanner } = this;
    const first = scanner.bytes[scanner.at];
    return char.IS_NAME[first] === 1 ? char.isDigit(first) : scanner.isAtInteger();
  }

  private tupleItem(): Operand {
    // Before LLVM 3.6, metadata had a type.
    this.scanner.eatWord("metadata");
    return this.metadata();
  }

  private constant(): Operand {
    const value = this.constants.typedOrLocal();
    return "form" in value
      ? operand(tags.CONSTANT, value.id)
      : this.scanner.fail(messages.onlyInFunctions("a local value"));
  }

  private reference(number: number, start: number): NodeId {
    const { graph, numbers } = this.context;
    const known = numbers.get(number);
    if (known !== NO_NODE) return graph.nodes.survivorOf(known);
    const temporary = graph.temporary();
    numbers.set(number, temporary);
    this.place(temporary, number, start);
    return temporary;
  }

  /** What follows the `!`. */
  private body(written: Written, start: number, allowsArgList: boolean): NodeId {
    const { scanner, stack } = this;
    const from = stack.length;
    const afterBang = scanner.at;
    let kind = TUPLE;
    scanner.enter();
    if (scanner.eat(char.OPEN_BRACE)) this.items(TUPLE, char.CLOSE_BRACE);
    else {
      scanner.at = afterBang;
      kind = this.kind();
      if (kind === ARG_LIST && !allowsArgList) scanner.fail(messages.onlyInFunctions("a DIArgList"), start);
      if (kind.list) this.items(kind, char.CLOSE_PAREN);
      else kind = this.fields(kind, written === "distinct", start);
    }
    scanner.leave();
    return this.create(kind, written, from, start);
  }

  private create(kind: NodeKind, written: Written, from: number, start: number): NodeId {
    const { graph } = this.context;
    const fresh = graph.nodes.size;
    const node = graph.create(kind, written, this.stack, from);
    this.stack.length = from;
    if (node === fresh) this.place(node, NO_NUMBER, start);
    return node;
  }

  private place(node: NodeId, number: number, start: number): void {
    const { scanner, context } = this;
    context.graph.nodes.place(node, number, scanner.base + start, scanner.base + scanner.at);
    if (node < this.nextCheckpoint) return;
    this.nextCheckpoint += CHECKPOINT_ROWS;
    context.checkpoint(scanner.base + start, context.nodeCount);
  }

  /** A kind's name and the parenthesis after it. */
  private kind(): NodeKind {
    const { scanner } = this;
    const { kinds } = this.context;
    const start = scanner.at;
    if (!char.isLetter(scanner.bytes[start])) scanner.expected("a number, '{' or a kind of node right after '!'");
    const common = scanner.label(COMMON_OPENINGS, 0);
    if (common >= 0) return COMMON_KINDS[common];
    const name = scanner.word();
    scanner.expect(char.OPEN_PAREN);
    const kind = kinds.find(name);
    if (kind) return kind;
    const names = KNOWN_KINDS.filter((known) => known !== TUPLE).map((known) => known.name);
    this.warnings.once(name, start, () => messages.unknownKind(name, names));
    return kinds.addUnknown(name);
  }

  private items({ list }: NodeKind, close: number): void {
    const { scanner, stack } = this;
    if (scanner.eat(close)) return;
    const first = stack.length;
    const limit = first + this.context.limits.listLength;
    do {
      if (stack.length === limit) scanner.refuse("listLength");
      if (list === "operations") stack.push(this.scalars.element(stack.length === first));
      else stack.push(list === "values" ? this.value() : this.tupleItem());
    } while (scanner.continues(close));
  }

  /** An item of a `DIArgList`. */
  private value(): Operand {
    const { locals, words, sites } = this.context;
    const type = this.constants.typedOrLocal();
    if ("form" in type) return operand(tags.CONSTANT, type.id);
    const name = this.scanner.name();
    const key = [sites.holders.length, type.id, words.intern(name)];
    return operand(tags.LOCAL, locals.intern(key, (id) => ({ id, text: `${type.text} ${name}` })).id);
  }

  /** Pushes the operands. Returns the kind, extended by any unknown fields. */
  private fields(kind: NodeKind, isDistinct: boolean, start: number): NodeKind {
    const { scanner, stack, draft } = this;
    const { defaults, labels, writable } = kind;
    const from = stack.extend(defaults.length);
    for (let index = 0, data = stack.data; index < defaults.length; index++) data[from + index] = defaults[index];
    let written = 0;
    let unknown: Map<string, Operand> | undefined;
    if (!scanner.eat(char.CLOSE_PAREN)) {
      let next = 0;
      do {
        let index = scanner.label(labels, next);
        if (index < 0) index = this.quotedLabel(kind);
        if (index < 0) {
          this.unknownField(kind, (unknown ??= new Map()));
          continue;
        }
        const field = writable[index];
        if (written & (1 << index)) {
          scanner.fail(
            messages.repeatedField(field.name),
            scanner.text.lastIndexOf(field.name, scanner.at - labels[index].length),
          );
        }
        written |= 1 << index;
        const value = this.plainField(field);
        stack.data[from + index] = value;
        next = index + 1;
      } while (scanner.continues(char.CLOSE_PAREN));
    }

    const missing = kind.requiredMask & ~written;
    if (missing !== 0) {
      scanner.fail(
        messages.missingField(kind.name, writable[31 - Math.clz32(missing & -missing)].name),
        scanner.at - 1,
      );
    }
    draft.values = stack.data;
    draft.start = from;
    draft.written = written;
    draft.isDistinct = isDistinct;
    const fault = applyRules(kind, draft, this.context.integers);
    if (fault) scanner.fail(fault, start);
    stack.length -= writable.length - kind.fields.length;
    return unknown ? this.addUnknownFields(kind, unknown, from) : kind;
  }

  /** Moves past `"line":`, and returns that field's index. Otherwise stays, and gives -1. */
  private quotedLabel(kind: NodeKind): number {
    const { scanner } = this;
    const start = scanner.at;
    const index = scanner.peek() === char.QUOTE ? kind.indexOf(scanner.string()) : -1;
    if (index >= 0 && scanner.bytes[scanner.at++] === char.COLON) return index;
    scanner.at = start;
    return -1;
  }

  /** Most fields hold a short number or a reference. */
  private plainField(field: Field): Operand {
    const { scanner } = this;
    const start = scanner.at;
    const isReference = field.takesNodes && scanner.bytes[start] === char.BANG;
    const number = scanner.shortNumber(isReference ? start + 1 : start);
    if (number >= 0 && isReference) return nodeOperand(this.reference(number, start));
    if (number >= 0 && number <= field.plainMax) return operand(tags.INTEGER, number);
    scanner.at = start;
    return this.field(field);
  }

  private field(field: Field): Operand {
    const { scanner, scalars } = this;
    const { syntax, vocabulary } = field;
    if (syntax === "integer") return scalars.integer(field);
    if (syntax === "string") return scalars.string(field);
    if (vocabulary) return syntax === "flags" ? scalars.flags(field, vocabulary) : scalars.name(field, vocabulary);
    if (syntax === "quantity") return scanner.isAtInteger() ? scalars.integer(field) : this.quantity(field);
    if (syntax === "computed" && scanner.isAtInteger()) return this.computed(field);
    if (syntax === "operands") {
      scanner.expect(char.OPEN_BRACE);
      this.items(TUPLE, char.CLOSE_BRACE);
      return NULL;
    }
    return this.fieldMetadata(field);
  }

  private fieldMetadata({ name, mayBeEmpty }: Field): Operand {
    const value = this.metadata();
    if (value === NULL && !mayBeEmpty) this.scanner.fail(messages.emptyField(name, "null"), this.scanner.at - 4);
    return value;
  }

  /** `i64 8` is the same operand as `8`. */
  private quantity(field: Field): Operand {
    const value = this.fieldMetadata(field);
    if (tags.tagOf(value) !== tags.CONSTANT) return value;
    const constant = this.context.constants.pool.entries[tags.payloadOf(value)];
    const { kind, size } = constant.type;
    if (constant.form !== "integer" || kind !== "integer" || (size !== 64 && !field.takesAnyWidth)) return value;
    const number = field.min === 0 ? BigInt.asUintN(64, constant.value) : constant.value;
    return number < field.min || number > field.max ? value : this.context.integers.operandOf(tags.narrow(number));
  }

  private computed(field: Field): Operand {
    const { stack } = this;
    const start = this.scanner.at;
    const bits = BigInt.asUintN(64, BigInt(this.scalars.number(field)));
    stack.push(PUSH_SIGNED);
    stack.push(this.context.integers.operandOf(tags.narrow(bits)));
    return nodeOperand(this.create(EXPRESSION, "inline", stack.length - 2, start));
  }

  private unknownField(kind: NodeKind, fields: Map<string, Operand>): void {
    const { scanner } = this;
    const start = scanner.at;
    const isKnownKind = kind.id < KNOWN_KINDS.length;
    const label = scanner.match(/([a-zA-Z_]\w*):/y)?.[1];
    const name = label ?? (isKnownKind ? scanner.expected("a field's name and ':'") : UNLABELLED + (fields.size + 1));
    if (fields.has(name)) scanner.fail(messages.repeatedField(name), start);
    if (isKnownKind) {
      const names = kind.fields.map((field) => field.name);
      this.warnings.once(`${kind.name}.${name}`, start, () => messages.unknownField(kind.name, name, names));
    }
    fields.set(name, this.unknownValue());
  }

  /** Everything up to the next field, as text around the nodes that it mentions. */
  private unknownValue(): Operand {
    const { scanner, stack } = this;
    const from = stack.length;
    const start = scanner.at;
    let text = "";
    const endText = (): void => {
      if (text !== "") stack.push(operand(tags.VERBATIM, this.context.words.intern(text)));
      text = "";
    };
    for (let depth = 0, end = -1; ; end = scanner.at) {
      const byte = scanner.peek();
      depth += char.nestingOf(byte);
      if (scanner.isAtEnd || depth < 0 || (depth === 0 && byte === char.COMMA)) break;
      if (end >= 0 && scanner.at > end) text += " ";
      const token = scanner.at;
      if (byte === char.BANG) {
        endText();
        stack.push(this.metadata());
      } else {
        scanner.skipToken();
        text += scanner.text.slice(token, scanner.at);
      }
    }
    endText();
    if (stack.length === from) scanner.expected("a value");
    if (stack.length === from + 1) return stack.data[--stack.length];
    return nodeOperand(this.create(PIECES, "inline", from, start));
  }

  /** Labelled fields go in the order of their names, so that the order of writing does not matter. */
  private addUnknownFields(kind: NodeKind, fields: Map<string, Operand>, from: number): NodeKind {
    const { stack } = this;
    const order = (name: string): string => (name.startsWith(UNLABELLED) ? "" : name);
    const sorted = [...fields].sort(
      ([left], [right]) => Number(order(left) > order(right)) - Number(order(left) < order(right)),
    );
    const at = from + kind.fields.length;
    const end = stack.extend(sorted.length);
    stack.data.copyWithin(at + sorted.length, at, end);
    stack.data.set(
      sorted.map(([, value]) => value),
      at,
    );
    return this.context.kinds.extend(
      kind,
      sorted.map(([name]) => name),
    );
  }
}
