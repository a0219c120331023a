import { X } from "lucide-react";
import { Fragment, useState, type ReactElement } from "react";
import * as v from "valibot";
import type { WriteEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { useShowLet } from "../lets/use-selected-let.ts";
import type { Place } from "../../state/place.ts";
import { useNavigation } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Button } from "../../widgets/buttons.tsx";
import { classNames, plural } from "../../widgets/format.ts";
import { Link, RecordLink, SourceLink } from "../../widgets/links.tsx";
import { SectionBar } from "./section-bar.tsx";

const SHOWS_WRITES = preference("showsWrites", v.boolean(), true);
/** For a write that wins, but not in the chosen bits. */
const ELSEWHERE = { wins: false, slice: undefined, rule: "Later writes cover these bits, though it keeps others." };

export function Writes({ writes, bits }: { writes: readonly WriteEntry[]; bits: Place["bits"] }): ReactElement {
  const { go } = useNavigation();
  const [isOpen, setOpen] = usePreference(SHOWS_WRITES);
  const arranged = arrangeWrites(writes, bits);
  const order = !bits && writes.some((write) => write.bits) ? ", by slice" : ", winner first";
  return (
    <>
      <SectionBar
        title={plural(arranged.length, "write") + (arranged.length > 1 ? order : "")}
        isOpen={isOpen}
        onChange={setOpen}
      >
        {bits && (
          <Button variant="quiet" data-tip="Show the writes of all bits" onClick={() => go({ bits: undefined })}>
            {bits.high === bits.low ? `Bit ${bits.high}` : `Bits ${bits.high}-${bits.low}`}
            <X aria-hidden />
          </Button>
        )}
      </SectionBar>
      {isOpen && (
        <ol className="writes" aria-label="Writes">
          {arranged.map((write, index) => (
            <WriteCard
              key={index}
              write={write}
              isBrief={!bits && write.wins && write.slice !== undefined}
              isFirst={write.location === writes.at(-1)?.location}
              repeatsRule={!write.wins && write.rule === arranged[index - 1]?.rule}
            />
          ))}
        </ol>
      )}
    </>
  );
}

/** Winners before losers, and slices from the most significant. With `bits`, only the writes that touch them. */
export function arrangeWrites(writes: readonly WriteEntry[], bits: Place["bits"]): WriteEntry[] {
  const isChosen = (index: number): boolean => !bits || (index <= bits.high && index >= bits.low);
  const rank = (write: WriteEntry): number => write.winningBits?.find(isChosen) ?? -1;
  return writes
    .filter((write) => write.bits?.some(isChosen) ?? true)
    .map((write) => (bits && write.wins && write.winningBits && rank(write) < 0 ? { ...write, ...ELSEWHERE } : write))
    .sort((left, right) => Number(right.wins) - Number(left.wins) || rank(right) - rank(left));
}

interface WriteCardProps {
  readonly write: WriteEntry;
  /** One line until it is clicked, for the many winners of an encoding. */
  readonly isBrief: boolean;
  /** The earliest write, which is the field's declaration. */
  readonly isFirst: boolean;
  readonly repeatsRule: boolean;
}

function WriteCard({ write, isBrief, isFirst, repeatsRule }: WriteCardProps): ReactElement {
  const { kind, text, wins, location, where, rule, through, slice, letId } = write;
  const { showSource } = useNavigation();
  const showLet = useShowLet();
  const [isWhole, setWhole] = useState(false);
  const Text = wins ? "code" : "s";
  const show = (): void => {
    if (getSelection()?.isCollapsed === false) return;
    setWhole(!isWhole);
    showSource(location, { replace: true });
  };
  return (
    <li
      className={classNames("write", wins && "write-wins", isWhole ? "write-whole" : isBrief && "write-brief")}
      onClick={show}
    >
      <span className="visually-hidden">{wins ? "Wins: " : "Loses: "}</span>
      <div className="write-head">
        {slice && <span className="write-bits mono">{slice}</span>} <Text className="write-text mono">{text}</Text>{" "}
        <SourceLink location={location} />
      </div>
      <p className="write-note">
        {letId === undefined ? (
          "Declared"
        ) : (
          <Link tip="The defs where this let wins and loses" onFollow={() => showLet(location)}>
            {kind === "let" ? "Let" : `Let ${kind}`}
          </Link>
        )}{" "}
        {where}
        {(wins || isWhole || !isFirst) && <Through through={through} isWhole={isWhole} />}.{" "}
        {repeatsRule && !isWhole ? "Overridden likewise." : rule}
      </p>
    </li>
  );
}

/** How a class's write reached the record. Until it is opened, only where the class itself is listed. */
function Through({ through, isWhole }: { through: WriteEntry["through"]; isWhole: boolean }): ReactElement {
  const [listed, ...heirs] = through.toReversed();
  return (
    <>
      {listed && (
        <>
          , listed at <SourceLink location={listed.location} />
        </>
      )}
      {isWhole &&
        heirs.map(({ parent, location }, index) => (
          <Fragment key={index}>
            {" by "}
            <RecordLink to={parent} />, listed at <SourceLink location={location} />
          </Fragment>
        ))}
    </>
  );
}
