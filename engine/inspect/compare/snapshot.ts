import type { ByteString } from "../../context/bytes.ts";
import { IntList } from "../../context/int-list.ts";
import type { LoadInputs } from "../why/model.ts";

/**
 * All that a diff needs of a database, as plain data: it can go to another thread and outlive its context. It holds no
 * position and no anonymous number that is compared, and the language leaves out nothing else. Records and values are
 * indexes in columns, since there can be millions.
 */
export interface Snapshot {
  /** Whether a named record changes with the numbered ones in its values. */
  readonly changesSpread: boolean;
  /** To evaluate this side again, for the causes of changes. */
  readonly inputs?: LoadInputs;
  readonly families: readonly Family[];
  readonly sequences: readonly Sequence[];
  /** Where only some records are described: those, in order, that stand for the unchanged ones between the others. */
  readonly anchors: readonly number[];

  readonly familyOf: Int32Array;
  /** A number follows its family's `prefix`. */
  readonly names: readonly (ByteString | number)[];
  readonly labels: readonly Label[];
  /** An index in `sequences`. The members of one are in its order. */
  readonly sequenceOf: Int32Array;
  /** 1 if it was made in the root's folder. */
  readonly isLocal: Int32Array;
  /** For code: where it is written, to tell the reader. */
  readonly lines: Int32Array;
  readonly firstCell: Int32Array;
  /** Every field of every record, as a value. */
  readonly cells: Int32Array;

  /** Each value as printed, with a `HOLE` for each mention. See `literal`. */
  readonly texts: readonly string[];
  /** For each value, and one after the last. */
  readonly firstMention: Int32Array;
  /** Records. */
  readonly mentions: Int32Array;
}

/** What records that are built alike have in common. */
export interface Family {
  /** `def`, `class`, or another word of the language. */
  readonly kind: string;
  /**
   * How a record finds its counterpart: by its name; by its content, since its name is only a number; or, as a line of
   * code does, by its first field and its neighbours.
   */
  readonly identity: "name" | "content" | "place";
  /** Only records with one kind and stem can be counterparts. */
  readonly stem: string;
  readonly prefix: string;
  /** It is there to be mentioned, and a change to it shows at what mentions it. */
  readonly isUnlisted: boolean;
  readonly classes: readonly string[];
  readonly fields: readonly SnapshotField[];
}

export interface SnapshotField {
  readonly name: string;
  readonly type: string;
  /** Source text, of which a reader wants only the part that differs. */
  readonly isSource?: boolean;
}

/** Records whose order matters. */
export interface Sequence {
  /** The same on both sides. */
  readonly name: string;
  /** The record that they are parts of, or -1. */
  readonly owner: number;
}

export const UNORDERED = 0;

/** Ready for display, or pieces of text and the slots of the fields to show between them. */
export type Label = string | readonly (string | number)[] | undefined;

export const HOLE = "\u0200";
/** It makes two texts differ, and shows as nothing. */
export const SILENT = "\u0201";
/** What stands between two of these shows as a digest. */
export const UNSHOWN = "\u0202";
export const LITERAL_SHIFT = 0x100;

/** A byte of a string or name that would otherwise read as syntax: `["a", "b"]` is also how one string can print. */
export function literal(byte: ByteString): string {
  return String.fromCharCode(byte.charCodeAt(0) + LITERAL_SHIFT);
}

/** Stands for a record in mentions, which may come before the record. */
export type Handle = number;

export interface RecordDetails {
  readonly handle?: Handle;
  readonly label?: Label;
  readonly sequence?: number;
  readonly isForeign?: boolean;
  readonly line?: number;
}

export class SnapshotBuilder {
  readonly cells = new IntList();
  readonly anchors: number[] = [];
  private readonly families: Family[] = [];
  private readonly sequences: Sequence[] = [{ name: "", owner: -1 }];
  private readonly familyOf = new IntList();
  private readonly names: (ByteString | number)[] = [];
  private readonly labels: Label[] = [];
  private readonly sequenceOf = new IntList();
  private readonly isLocal = new IntList();
  private readonly lines = new IntList();
  private readonly firstCell = new IntList();
  private readonly texts: string[] = [];
  private readonly firstMention = new IntList();
  private readonly mentions = new IntList();
  private readonly recordOfHandle = new IntList();

  constructor() {
    this.firstMention.push(0);
  }

  family(family: Partial<Family> & Pick<Family, "kind" | "identity">): number {
    return this.families.push({ stem: "", prefix: "", isUnlisted: false, classes: [], fields: [], ...family }) - 1;
  }

  sequence(name: string, owner = -1): number {
    return this.sequences.push({ name, owner }) - 1;
  }

  /** The first of `count` new ones. Each that is mentioned must get its record. */
  handles(count = 1): Handle {
    return this.recordOfHandle.extend(count);
  }

  /** Gives the `HOLE` for the text of the next value. */
  mention(handle: Handle): string {
    this.mentions.push(handle);
    return HOLE;
  }

  /** It takes the mentions since the last value. */
  value(text: string): number {
    this.firstMention.push(this.mentions.length);
    return this.texts.push(text) - 1;
  }

  /** Its values are the next to be added to `cells`. */
  record(family: number, name: ByteString | number, details: RecordDetails): number {
    const record = this.names.push(name) - 1;
    if (details.handle !== undefined) this.recordOfHandle.data[details.handle] = record + 1;
    this.familyOf.push(family);
    this.labels.push(details.label);
    this.sequenceOf.push(details.sequence ?? UNORDERED);
    this.isLocal.push(details.isForeign ? 0 : 1);
    this.lines.push(details.line ?? 0);
    this.firstCell.push(this.cells.length);
    return record;
  }

  get recordCount(): number {
    return this.names.length;
  }

  hasRecord(handle: Handle): boolean {
    return this.recordOfHandle.data[handle] !== 0;
  }

  finish(changesSpread: boolean): Snapshot {
    const { families, sequences, names, labels, texts } = this;
    const column = ({ data, length }: IntList): Int32Array => data.slice(0, length);
    const mentions = column(this.mentions);
    for (let at = 0; at < mentions.length; at++) mentions[at] = this.recordOfHandle.data[mentions[at]] - 1;
    if (mentions.includes(-1)) throw new Error("a snapshot mentions a record that it lacks");
    return {
      changesSpread,
      families,
      sequences,
      anchors: this.anchors,
      familyOf: column(this.familyOf),
      names,
      labels,
      sequenceOf: column(this.sequenceOf),
      isLocal: column(this.isLocal),
      lines: column(this.lines),
      firstCell: column(this.firstCell),
      cells: column(this.cells),
      texts,
      firstMention: column(this.firstMention),
      mentions,
    };
  }
}

export function familyAt({ families, familyOf }: Snapshot, record: number): Family {
  return families[familyOf[record]];
}

/** The value of a record's field. */
export function cellAt({ cells, firstCell }: Snapshot, record: number, slot: number): number {
  return cells[firstCell[record] + slot];
}

export function mentionsOf({ mentions, firstMention }: Snapshot, value: number): Int32Array {
  return mentions.subarray(firstMention[value], firstMention[value + 1]);
}

/** Each mention in each of the record's fields. */
export function forEachMention(snapshot: Snapshot, record: number, visit: (mentioned: number) => void): void {
  const { cells, firstCell, firstMention, mentions } = snapshot;
  const end = record + 1 < firstCell.length ? firstCell[record + 1] : cells.length;
  for (let cell = firstCell[record]; cell < end; cell++) {
    const value = cells[cell];
    for (let at = firstMention[value]; at < firstMention[value + 1]; at++) visit(mentions[at]);
  }
}
