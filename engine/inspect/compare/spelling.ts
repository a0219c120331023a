import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { isAscii, toBytes, toDisplay } from "../../context/bytes.ts";
import { shortened } from "../text.ts";
import { cellAt, familyAt, HOLE, LITERAL_SHIFT, mentionsOf, SILENT, UNSHOWN, type Snapshot } from "./snapshot.ts";

const LABEL_LENGTH = 100;
const SYNTAX = new RegExp(`${UNSHOWN}[^${UNSHOWN}]*${UNSHOWN}|[^\\x00-\\xff]`, "g");

/** A record of a snapshot as a list shows it. Its label is made when it is asked for: few of a million are. */
export class ListedRecord {
  readonly kind: string;
  readonly name: string;
  /** Its name depends on how many were made before it. */
  readonly isNumbered: boolean;
  /** Its name is where it stands. */
  readonly isCode: boolean;
  /** It was made in the root's folder. */
  readonly isLocal: boolean;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly index: number,
  ) {
    const { kind, identity } = familyAt(snapshot, index);
    const sequence = snapshot.sequences[snapshot.sequenceOf[index]];
    this.kind = kind;
    this.isCode = identity === "place";
    this.name = decoded(this.isCode ? `${sequence.name}:${snapshot.lines[index]}` : nameOf(snapshot, index));
    this.isNumbered = identity !== "name";
    this.isLocal = snapshot.isLocal[index] === 1;
  }

  get label(): string | undefined {
    return labelOf(this.snapshot, this.index);
  }
}

export function labelOf(snapshot: Snapshot, record: number): string | undefined {
  const label = snapshot.labels[record];
  if (typeof label !== "object") return label;
  const pieces = label.map((piece) =>
    typeof piece === "string"
      ? piece
      : valueText(snapshot, cellAt(snapshot, record, piece), { limit: 4 * LABEL_LENGTH }),
  );
  return shortened(pieces.join(""), LABEL_LENGTH);
}

export interface Spelling {
  /** What to show for a mention, given the record's name. */
  readonly mention?: (record: number, name: string) => string;
  /** Puts a backslash before what only looks like syntax. */
  readonly escapes?: boolean;
  /** So many bytes are enough. */
  readonly limit?: number;
}

export function valueText(snapshot: Snapshot, value: number, { mention, escapes, limit }: Spelling = {}): string {
  const mentions = mentionsOf(snapshot, value);
  let next = 0;
  return decoded(
    snapshot.texts[value].slice(0, limit).replace(SYNTAX, (found) => {
      if (found === SILENT) return "";
      if (found === HOLE) {
        const record = mentions[next++];
        const name = nameOf(snapshot, record);
        return mention ? toBytes(mention(record, decoded(name))) : name;
      }
      if (found.length === 1) return (escapes ? "\\" : "") + String.fromCharCode(found.charCodeAt(0) - LITERAL_SHIFT);
      next += found.split(HOLE).length - 1;
      return ` (${createHash("sha256").update(found).digest("hex").slice(0, 24)})`;
    }),
  );
}

function nameOf(snapshot: Snapshot, record: number): string {
  const name = snapshot.names[record];
  return typeof name === "string" ? name : familyAt(snapshot, record).prefix + name;
}

/** Bytes that are not UTF-8 are spelled out, or two texts that differ in them would look the same. */
function decoded(bytes: string): string {
  if (isAscii(bytes)) return bytes;
  return bytes.replace(/[\x80-\xff]+/g, (run) => {
    const buffer = Buffer.from(run, "latin1");
    return isUtf8(buffer) ? toDisplay(run) : buffer.toString("hex").replace(/../g, "\\x$&");
  });
}
