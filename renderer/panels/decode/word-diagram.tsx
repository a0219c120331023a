import type { CSSProperties, ReactElement } from "react";
import type { Candidate, WordSlice } from "../../../engine/tablegen/inspect/meaning/decode/candidate.ts";
import { useDecoding } from "../../state/use-decoding.ts";
import { classNames } from "../../widgets/format.ts";

const TINTS = 6;

/** A word's bits in an instruction's slices, each over what it means. A fixed slice leads to the map of its range. */
export function WordDiagram({ candidate: { slices, operands, width } }: { candidate: Candidate }): ReactElement {
  const [, change] = useDecoding();
  const sources = [...new Set(slices.flatMap((slice) => (slice.kind === "operand" ? [slice.source] : [])))];
  const captionOf = (slice: WordSlice): string => {
    if (slice.kind !== "operand") return slice.differs ? `not ${slice.text}` : slice.kind === "unset" ? "any" : "";
    const operand = operands.find(({ name }) => name === slice.source);
    const isWhole = slices.filter((other) => other.kind === "operand" && other.source === slice.source).length === 1;
    return operand && isWhole ? `${operand.name}=${operand.register?.name ?? operand.value}` : slice.text;
  };
  return (
    <div className="decode-diagram" role="group" aria-label="The word's bits">
      {slices.map((slice) => {
        const { kind, high, low, digits, differs } = slice;
        const bits = high === low ? `${high}` : `${high}-${low}`;
        const tint = slice.kind === "operand" ? `var(--tint-${sources.indexOf(slice.source) % TINTS})` : undefined;
        return (
          <button
            key={high}
            type="button"
            className={classNames("encoding-slice", `encoding-${kind}`, differs && "decode-differs")}
            style={{ flexGrow: high - low + 1, "--tint": tint } as CSSProperties}
            aria-label={`${high === low ? "Bit" : "Bits"} ${bits}: ${digits} ${captionOf(slice)}`.trim()}
            data-tip={kind === "fixed" ? "Show what else has these bits" : undefined}
            disabled={kind !== "fixed"}
            onClick={() => change({ text: `${bits}=0b${digits}`, width, by: undefined })}
          >
            <span className="encoding-range">
              <span>{high}</span>
              {low < high && <span>{low}</span>}
            </span>
            <span className="encoding-box">{digits}</span>
            <span className="decode-caption">{captionOf(slice)}</span>
          </button>
        );
      })}
    </div>
  );
}
