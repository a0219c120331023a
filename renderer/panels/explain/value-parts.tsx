import type { KeyboardEvent, ReactElement } from "react";
import type { ValuePiece } from "../../../engine/tablegen/inspect/expression/answers.ts";
import { classNames } from "../../widgets/format.ts";

interface ValuePartsProps {
  readonly pieces: readonly ValuePiece[];
  readonly chosen: string | undefined;
  readonly onChoose: (part: string | undefined) => void;
}

const MOVES: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** A value in which each operand, item, piece or bit can be picked. It is one Tab stop. */
export function ValueParts({ pieces, chosen, onChoose }: ValuePartsProps): ReactElement {
  const parts = pieces.flatMap(({ part }) => part ?? []);
  const stop = parts.find((part) => part === chosen) ?? parts[0];
  const onKeyDown = (event: KeyboardEvent<HTMLElement>, part: string): void => {
    const move = MOVES[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (move === undefined && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (move === undefined) return onChoose(part === chosen ? undefined : part);
    const index = (parts.indexOf(part) + move + parts.length) % parts.length;
    event.currentTarget.parentElement?.querySelectorAll<HTMLElement>(".value-part")[index].focus();
    onChoose(parts[index]);
  };
  return (
    <div className="value-parts mono" role="toolbar" aria-label="Parts of the value">
      {pieces.map(({ text, part }, index) =>
        part === undefined ? (
          text
        ) : (
          <span
            key={index}
            role="button"
            className={classNames("value-part", pieces[index + 1]?.part && "value-part-joined")}
            aria-pressed={part === chosen}
            tabIndex={part === stop ? 0 : -1}
            data-tip={part.startsWith("{") ? `Why bit ${part.slice(1, -1)}?` : "Why this part?"}
            onClick={() => onChoose(part === chosen ? undefined : part)}
            onKeyDown={(event) => onKeyDown(event, part)}
          >
            {text}
          </span>
        ),
      )}
    </div>
  );
}
