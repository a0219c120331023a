import { useState, type ReactNode } from "react";
import * as v from "valibot";
import { useAnswer } from "../../state/use-answer.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { formatCount, plural } from "../../widgets/format.ts";
import { Link, SourceLink } from "../../widgets/links.tsx";
import { Breakable } from "../../widgets/value.tsx";
import { SectionBar } from "./section-bar.tsx";
import { useStepping, type Stepping } from "./use-stepping.ts";

const SHOWS_INPUTS = preference("showsInputs", v.boolean(), true);
const FIRST_SHOWN = 6;

/** What went into the value, each with the line that gave it: often all that the steps would have been read for. */
export function Inputs({ stepping }: { stepping: Stepping }): ReactNode {
  const { record, field } = stepping;
  const { follow } = useStepping(record);
  const [isOpen, setOpen] = usePreference(SHOWS_INPUTS);
  const [showsAll, setShowsAll] = useState(false);
  const { inputs = [], isCut = false } = useAnswer("fieldInputs", { record, field }).answer ?? {};
  if (inputs.length === 0) return null;
  const shown = showsAll || inputs.length <= FIRST_SHOWN + 1 ? inputs : inputs.slice(0, FIRST_SHOWN);
  return (
    <>
      <SectionBar
        title={`${isCut ? "The first " : ""}${plural(inputs.length, "input")}`}
        isOpen={isOpen}
        onChange={setOpen}
      />
      {isOpen && (
        <ul className="inputs" aria-label="Inputs">
          {shown.map(({ name, owner, value, final, wasOpen, location, field }, index) => (
            <li key={index}>
              <code>
                {field ? (
                  <Link onFollow={() => follow(stepping, field.record, field.name)}>
                    <Breakable text={name} />
                  </Link>
                ) : (
                  <Breakable text={name} />
                )}
                <span className="muted"> = </span>
                <Breakable text={final} />
              </code>{" "}
              <span className="input-owner">
                {owner}
                {wasOpen && (
                  <>
                    , given as{" "}
                    <code>
                      <Breakable text={value} />
                    </code>
                  </>
                )}
              </span>{" "}
              <SourceLink location={location} />
            </li>
          ))}
          {shown.length < inputs.length && (
            <li>
              <Link onFollow={() => setShowsAll(true)}>{formatCount(inputs.length - shown.length)} more</Link>
            </li>
          )}
        </ul>
      )}
    </>
  );
}
