import type { BitShape, DagPart, RecordModel } from "../model.ts";
import { bitSlices, fixedBits, hex, isFixed } from "./bit-slices.ts";
import { recordRef, type RecordRef } from "./record-ref.ts";

/** A value on one line, in pieces, so that a view can colour it and link its records. */
export type ValueText = readonly TextPart[];
export type TextPart = string | StyledText | RecordRef;

export interface StyledText {
  readonly style: "string" | "number" | "unset" | "variable" | "ellipsis";
  readonly text: string;
}

/** Stops after about `budget` characters, so that a huge value costs no more than a small one. */
export function valueText(model: RecordModel, value: object, budget = 240): ValueText {
  const writer = new ValueWriter(model, budget);
  writer.value(value);
  return writer.parts;
}

export function bitsText(model: RecordModel, bits: readonly BitShape[], budget = 240): ValueText {
  const writer = new ValueWriter(model, budget);
  writer.bits(bits);
  return writer.parts;
}

/** Without links or colours. Records appear by name. */
export function plainText(text: ValueText): string {
  return text.map((part) => (typeof part === "string" ? part : "style" in part ? part.text : part.name)).join("");
}

/** As `plainText`, but an anonymous record reads as `Class<args> (anonymous_7)`. */
export function spelledText(text: ValueText): string {
  const spell = ({ name, label, anonymous }: RecordRef): string =>
    anonymous && label !== undefined ? `${label.replace(/ at (<\w+>|[^<>]+):\d+$/, "")} (${name})` : name;
  return text.map((part) => (typeof part === "string" ? part : "style" in part ? part.text : spell(part))).join("");
}

class ValueWriter {
  readonly parts: TextPart[] = [];
  private isCut = false;

  constructor(
    private readonly model: RecordModel,
    private budget: number,
  ) {}

  value(value: object): void {
    if (!this.hasRoom()) return;
    const shape = this.model.shapeOf(value);
    switch (shape.kind) {
      case "unset":
        return this.styled("unset", this.model.print(value));
      case "int":
        return this.styled("number", shape.symbol ?? String(shape.value));
      case "string":
        return this.styled("string", this.model.print(value));
      case "bits":
        return this.bits(shape.bits);
      case "record": {
        const ref = recordRef(this.model, shape.record);
        this.budget -= ref.name.length + (ref.label?.length ?? 0);
        return void this.parts.push(ref);
      }
      case "list":
        this.plain("[");
        this.separated(shape.items, (item) => this.value(item));
        return this.plain("]");
      case "dag":
        this.plain("(");
        this.dagPart(shape.operator);
        if (shape.arguments.length > 0) this.plain(" ");
        this.separated(shape.arguments, (argument) => this.dagPart(argument));
        return this.plain(")");
      case "expression":
        for (const part of shape.parts) {
          if (typeof part === "string") this.plain(part);
          else this.value(part);
        }
    }
  }

  private dagPart({ value, name }: DagPart<object>): void {
    this.value(value);
    if (name !== undefined) this.styled("variable", `:$${name}`);
  }

  bits(bits: readonly BitShape[]): void {
    if (bits.length === 0) return this.plain("{}");
    if (bits.every(isFixed)) {
      const { value } = fixedBits(bits);
      return this.styled("number", bits.length < 8 ? String(value) : hex(value, bits.length));
    }
    if (bits.every((bit) => bit === "?")) return this.styled("unset", "?");
    this.plain("{ ");
    this.separated(bitSlices(bits), ({ kind, text }) => {
      if (kind === "fixed") this.styled("number", text.length > 1 ? `0b${text}` : text);
      else this.styled(kind === "unset" ? "unset" : "variable", text);
    });
    this.plain(" }");
  }

  private separated<Item>(items: readonly Item[], write: (item: Item) => void): void {
    for (let index = 0; index < items.length && this.hasRoom(); index++) {
      if (index > 0) this.plain(", ");
      write(items[index]);
    }
  }

  private plain(text: string): void {
    this.write(text, (kept) => {
      const last = this.parts.at(-1);
      if (typeof last === "string") this.parts[this.parts.length - 1] = last + kept;
      else this.parts.push(kept);
    });
  }

  private styled(style: StyledText["style"], text: string): void {
    this.write(text, (kept) => this.parts.push({ style, text: kept }));
  }

  private write(text: string, add: (kept: string) => void): void {
    if (!this.hasRoom()) return;
    const kept = text.slice(0, this.budget);
    add(kept);
    this.budget -= kept.length;
    if (kept.length < text.length) this.hasRoom();
  }

  /** Marks the cut the first time that there is none. */
  private hasRoom(): boolean {
    if (this.budget > 0) return true;
    if (!this.isCut) this.parts.push({ style: "ellipsis", text: "…" });
    this.isCut = true;
    return false;
  }
}
