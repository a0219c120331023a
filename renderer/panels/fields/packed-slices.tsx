import type { ReactElement } from "react";
import type { WriteEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { classNames, placeOf } from "../../widgets/format.ts";

interface PackedSlicesProps {
  /** The winning ones. */
  readonly writes: readonly WriteEntry[];
  readonly chosen: WriteEntry | undefined;
  readonly onChoose: (high: number, low: number, write: WriteEntry) => void;
}

/** A field such as `TSFlags`: what was written to each slice, and what that came to. */
export function PackedSlices({ writes, chosen, onChoose }: PackedSlicesProps): ReactElement {
  const highest = (write: WriteEntry): number => write.winningBits?.[0] ?? 0;
  return (
    <div className="packed-slices">
      {writes
        .toSorted((left, right) => highest(right) - highest(left))
        .map((write) => {
          const { slice, text, value, where, location, winningBits = [] } = write;
          const low = winningBits.find((bit, at) => winningBits[at + 1] !== bit - 1) ?? 0;
          return (
            <button
              key={slice}
              type="button"
              className={classNames("packed-slice", (value ?? text) === "0" && "muted")}
              aria-label={`${winningBits.length === 1 ? "Bit" : "Bits"} ${slice}: ${text}${value ? ` = ${value}` : ""}`}
              aria-pressed={write === chosen}
              data-tip={`${text}\n${where}, ${placeOf(location)}`}
              onClick={(event) => {
                event.stopPropagation();
                onChoose(highest(write), low, write);
              }}
            >
              <span className="packed-bits muted clip">{slice}</span>
              <span className="clip">{text}</span>
              {value && <span className="packed-value">= {value}</span>}
            </button>
          );
        })}
    </div>
  );
}
