import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, X, type LucideIcon } from "lucide-react";
import { Fragment, useState, type ReactElement } from "react";
import * as v from "valibot";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { WriteEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import type { WritePage } from "../../../engine/tablegen/inspect/explain/write-page.ts";
import { useShowLet } from "../lets/use-selected-let.ts";
import type { Place } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { classNames, formatCount, plural } from "../../widgets/format.ts";
import { Link, RecordLink, SourceLink } from "../../widgets/links.tsx";
import { Breakable } from "../../widgets/value.tsx";
import { SectionBar } from "./section-bar.tsx";

const SHOWS_WRITES = preference("showsWrites", v.boolean(), true);

interface WritesProps {
  readonly record: RecordKey;
  readonly field: string;
  readonly firstPage: WritePage;
  readonly bits: Place["bits"];
}

export function Writes({ record, field, firstPage, bits }: WritesProps): ReactElement {
  const { go } = useNavigation();
  const [isOpen, setOpen] = usePreference(SHOWS_WRITES);
  const listed = JSON.stringify([record, field, bits]);
  const [turned, setTurned] = useState({ listed, page: 0 });
  const wanted = turned.listed === listed ? turned.page : 0;
  const later = useAnswer("writePage", wanted > 0 ? { record, field, bits, page: wanted } : undefined).answer;
  const { total, page, pageCount, start, isSliced, writes } = later ?? firstPage;
  const order = !bits && isSliced ? ", by slice" : ", winner first";
  const turnButton = (icon: LucideIcon, label: string, to: number): ReactElement => (
    <IconButton
      icon={icon}
      label={label}
      disabled={to === page || to < 0 || to >= pageCount}
      onClick={() => setTurned({ listed, page: to })}
    />
  );
  return (
    <>
      <SectionBar title={plural(total, "write") + (total > 1 ? order : "")} isOpen={isOpen} onChange={setOpen}>
        {isOpen && pageCount > 1 && (
          <>
            {turnButton(ChevronsLeft, "First writes", 0)}
            {turnButton(ChevronLeft, "Previous writes", page - 1)}
            <span className="muted">{`${formatCount(start + 1)}–${formatCount(start + writes.length)}`}</span>
            {turnButton(ChevronRight, "Next writes", page + 1)}
            {turnButton(ChevronsRight, "Last writes", pageCount - 1)}
          </>
        )}
        {bits && (
          <Button variant="quiet" data-tip="Show the writes of all bits" onClick={() => go({ bits: undefined })}>
            {bits.high === bits.low ? `Bit ${bits.high}` : `Bits ${bits.high}-${bits.low}`}
            <X aria-hidden />
          </Button>
        )}
      </SectionBar>
      {isOpen && (
        <ol className="writes" aria-label="Writes">
          {writes.map((write, index) => (
            <WriteCard
              key={start + index}
              write={write}
              isBrief={!bits && write.wins && write.slice !== undefined}
              isFirst={write.isEarliest}
              repeatsRule={!write.wins && write.rule === writes[index - 1]?.rule}
            />
          ))}
        </ol>
      )}
    </>
  );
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
  const { kind, text, wins, location, where, rule, through, slice, value, letId } = write;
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
        {slice && <span className="write-bits mono">{slice}</span>}{" "}
        <Text className="write-text mono">
          <Breakable text={text} />
        </Text>{" "}
        {value && <code className="write-value">{`= ${value} `}</code>}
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
