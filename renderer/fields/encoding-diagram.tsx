import type { ReactNode } from "react";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation, usePlace } from "../state/use-place.ts";
import { classNames } from "../widgets/format.ts";

const TINTS = 6;

/** A bits value as its slices, most significant first. A slice leads to the write that set it. */
export function EncodingDiagram({ record, path }: { record: RecordKey; path: string }): ReactNode {
  const { go } = useNavigation();
  const isField = !path.includes("/");
  const chosen = usePlace((place) => (place.field === path ? place.bits : undefined));
  const { answer } = useAnswer("encoding", { record, path });
  if (!answer) return <div className="encoding" />;
  const sources = [...new Set(answer.slices.flatMap((slice) => (slice.kind === "operand" ? [slice.source] : [])))];
  return (
    <div className="encoding" role="group" aria-label={`Encoding of ${path}`}>
      <div className="encoding-slices">
        {answer.slices.map((slice) => {
          const { high, low, text } = slice;
          const range = high === low ? `Bit ${high}` : `Bits ${high}-${low}`;
          return (
            <button
              key={high}
              type="button"
              className={classNames("encoding-slice", `encoding-${slice.kind}`)}
              style={{ flexGrow: high - low + 1 }}
              aria-label={`${range}: ${text}`}
              aria-pressed={chosen?.high === high && chosen.low === low}
              disabled={!isField}
              onClick={(event) => {
                event.stopPropagation();
                go({ field: path, bits: { high, low } });
              }}
            >
              <span className="encoding-range">
                <span>{high}</span>
                {low < high && <span>{low}</span>}
              </span>
              <span
                className="encoding-box"
                style={
                  slice.kind === "operand"
                    ? { background: `var(--tint-${sources.indexOf(slice.source) % TINTS})` }
                    : undefined
                }
              >
                {slice.kind === "unset" ? "?" : text}
              </span>
            </button>
          );
        })}
      </div>
      <p className="encoding-fixed-bits">
        <span>
          <span className="muted">mask</span> <code>{answer.mask}</code>
        </span>{" "}
        <span>
          <span className="muted">value</span> <code>{answer.value}</code>
        </span>
      </p>
    </div>
  );
}
