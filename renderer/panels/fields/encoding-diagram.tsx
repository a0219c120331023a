import { useEffect, useRef, type CSSProperties, type ReactElement } from "react";
import type { BitSlice } from "../../../engine/inspect/browse/bit-slices.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { WriteEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { classNames, placeOf } from "../../widgets/format.ts";
import { SourceLink } from "../../widgets/links.tsx";

const TINTS = 6;

/** A bits value as its slices, most significant first. A slice leads to the write that set it. */
export function EncodingDiagram({ record, path }: { record: RecordKey; path: string }): ReactElement {
  const { go } = useNavigation();
  const element = useRef<HTMLDivElement>(null);
  const isSelected = usePlace((place) => place.field === path);
  const chosen = usePlace((place) => (isSelected ? place.bits : undefined));
  // Bits inside a list or another record have no writes of their own here.
  const written = useAnswer("fieldWrites", path.includes("/") ? undefined : { record, field: path });
  const writes = written.answer ?? [];
  const { answer } = useAnswer("encoding", { record, path, cuts: cutsOf(writes) });
  const isReady = answer !== undefined && (!written.pending || written.answer !== undefined);
  // The list scrolled to the field before it knew how tall this would be.
  const sliceCount = isReady && isSelected ? answer.slices.length : 0;
  useEffect(() => void (sliceCount > 0 && element.current?.scrollIntoView({ block: "nearest" })), [sliceCount, chosen]);
  if (!isReady) return <div className="encoding" />;

  const writeAt = (bit: number): WriteEntry | undefined => writes.find((write) => write.winningBits?.includes(bit));
  const sources = [...new Set(answer.slices.flatMap((slice) => (slice.kind === "operand" ? [slice.source] : [])))];
  const chosenWrite = chosen && writeAt(chosen.high);
  return (
    <div ref={element} className="encoding" role="group" aria-label={`Encoding of ${path}`}>
      <div className="encoding-slices">
        {answer.slices.map((slice) => (
          <Slice
            key={slice.high}
            slice={slice}
            tint={slice.kind === "operand" ? sources.indexOf(slice.source) % TINTS : undefined}
            write={writeAt(slice.high)}
            isChosen={chosen?.high === slice.high && chosen.low === slice.low}
            onChoose={({ location }) =>
              go({ field: path, bits: { high: slice.high, low: slice.low }, source: location })
            }
          />
        ))}
      </div>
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
  readonly tint: number | undefined;
  readonly write: WriteEntry | undefined;
  readonly isChosen: boolean;
  readonly onChoose: (write: WriteEntry) => void;
}

function Slice({ slice: { kind, high, low, text }, tint, write, isChosen, onChoose }: SliceProps): ReactElement {
  const label = `${high === low ? `Bit ${high}` : `Bits ${high}-${low}`}: ${text}`;
  return (
    <button
      type="button"
      className={classNames("encoding-slice", `encoding-${kind}`)}
      style={
        { flexGrow: high - low + 1, "--tint": tint === undefined ? undefined : `var(--tint-${tint})` } as CSSProperties
      }
      aria-label={label}
      aria-pressed={isChosen}
      data-tip={write && `${write.text}\n${write.where}, ${placeOf(write.location)}`}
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
      <span className="encoding-box">{kind === "unset" ? "?" : text}</span>
    </button>
  );
}

/** The lowest bit of each run that one write wins. */
function cutsOf(writes: readonly WriteEntry[]): number[] {
  return writes.flatMap(({ winningBits = [] }) => winningBits.filter((bit, at) => winningBits[at + 1] !== bit - 1));
}
