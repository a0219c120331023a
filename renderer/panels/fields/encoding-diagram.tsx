import { useEffect, useRef, type CSSProperties, type ReactElement } from "react";
import type { BitSlice } from "../../../engine/inspect/browse/bit-slices.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { WriteEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { classNames, placeOf } from "../../widgets/format.ts";
import { SourceLink } from "../../widgets/links.tsx";
import { useWidth } from "../../widgets/use-width.ts";
import { PackedSlices } from "./packed-slices.tsx";

const TINTS = 6;
const ROW_BITS = 32;
const CHARACTER_PIXELS = 7;

/** A bits value as its slices, most significant first. A slice leads to the write that set it. */
export function EncodingDiagram({ record, path }: { record: RecordKey; path: string }): ReactElement {
  const { go } = useNavigation();
  const element = useRef<HTMLDivElement>(null);
  const columns = useWidth(element) / CHARACTER_PIXELS;
  const isSelected = usePlace((place) => place.field === path);
  const chosen = usePlace((place) => (isSelected ? place.bits : undefined));
  // Bits inside a list or another record have no writes of their own here.
  const written = useAnswer("fieldWrites", path.includes("/") ? undefined : { record, field: path, winners: true });
  const writes = written.answer ?? [];
  const { answer } = useAnswer("encoding", { record, path, cuts: cutsOf(writes), rowBits: ROW_BITS });
  const isReady = answer !== undefined && (!written.pending || written.answer !== undefined);
  // The list scrolled to the field before it knew how tall this would be.
  const sliceCount = isReady && isSelected ? answer.slices.length : 0;
  useEffect(() => void (sliceCount > 0 && element.current?.scrollIntoView({ block: "nearest" })), [sliceCount, chosen]);
  if (!isReady) return <div ref={element} className="encoding" />;

  const writeAt = (bit: number): WriteEntry | undefined => writes.find((write) => write.winningBits?.includes(bit));
  const sources = [...new Set(answer.slices.flatMap((slice) => (slice.kind === "operand" ? [slice.source] : [])))];
  const chosenWrite = chosen && writeAt(chosen.high);
  const choose = (high: number, low: number, { location }: WriteEntry): void =>
    go({ field: path, bits: { high, low }, source: location });
  // Without operands it is no instruction's format but a set of flags, whose names say more than their places.
  const named = sources.length === 0 ? writes.filter(({ value }) => value !== undefined) : [];
  const rows = Array.from({ length: Math.ceil(answer.width / ROW_BITS) }, (_, row) =>
    answer.slices.filter(({ low }) => Math.floor(low / ROW_BITS) === row),
  ).reverse();
  return (
    <div ref={element} className="encoding" role="group" aria-label={`Encoding of ${path}`}>
      {(named.length === 0 || rows.length === 1) &&
        rows.map((slices, row) => (
          <div key={row} className="encoding-slices">
            {slices.map((slice) => (
              <Slice
                key={slice.high}
                slice={slice}
                share={(slice.high - slice.low + 1) / Math.min(answer.width, ROW_BITS)}
                columns={columns}
                tint={slice.kind === "operand" ? sources.indexOf(slice.source) % TINTS : undefined}
                write={writeAt(slice.high)}
                isChosen={chosen?.high === slice.high && chosen.low === slice.low}
                onChoose={(write) => choose(slice.high, slice.low, write)}
              />
            ))}
          </div>
        ))}
      {named.length > 0 && <PackedSlices writes={writes} chosen={chosenWrite} onChoose={choose} />}
      <p className="encoding-facts">
        <span>
          <span className="muted">mask</span> <code>{answer.mask}</code>
        </span>{" "}
        <span>
          <span className="muted">value</span> <code>{answer.value}</code>
        </span>{" "}
        {chosenWrite && (
          <span>
            <span className="muted">{chosenWrite.kind === "declaration" ? "declared at" : "set at"}</span>{" "}
            <SourceLink location={chosenWrite.location} />
          </span>
        )}
      </p>
    </div>
  );
}

interface SliceProps {
  readonly slice: BitSlice;
  /** Of the row's width. */
  readonly share: number;
  /** How many characters fit across the row. A name that its share cannot hold stands upright. */
  readonly columns: number;
  readonly tint: number | undefined;
  readonly write: WriteEntry | undefined;
  readonly isChosen: boolean;
  readonly onChoose: (write: WriteEntry) => void;
}

function Slice({
  slice: { kind, high, low, text },
  share,
  columns,
  tint,
  write,
  isChosen,
  onChoose,
}: SliceProps): ReactElement {
  const label = `${high === low ? `Bit ${high}` : `Bits ${high}-${low}`}: ${text}`;
  const isUpright = kind === "operand" && columns > 0 && text.length > share * columns;
  const given = write?.value === undefined ? write?.text : `${write.text} = ${write.value}`;
  return (
    <button
      type="button"
      className={classNames("encoding-slice", `encoding-${kind}`, isUpright && "encoding-upright")}
      style={
        { width: `${100 * share}%`, "--tint": tint === undefined ? undefined : `var(--tint-${tint})` } as CSSProperties
      }
      aria-label={label}
      aria-pressed={isChosen}
      data-tip={write ? `${given}\n${write.where}, ${placeOf(write.location)}` : label}
      disabled={!write}
      onClick={(event) => {
        event.stopPropagation();
        if (write) onChoose(write);
      }}
    >
      <span className="encoding-range">
        <span>{high}</span>
        {low < high && <span>{low}</span>}
      </span>
      <span className="encoding-box">
        <span className="clip">{kind === "unset" ? "?" : text}</span>
      </span>
    </button>
  );
}

/** The lowest bit of each run that one write wins. */
function cutsOf(writes: readonly WriteEntry[]): number[] {
  return writes.flatMap(({ winningBits = [] }) => winningBits.filter((bit, at) => winningBits[at + 1] !== bit - 1));
}
