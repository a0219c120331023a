import "./console.css";
import { ListX, SquareTerminal } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import * as v from "valibot";
import { isRecord } from "../../state/place.ts";
import { usePlace } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Checkbox, IconButton } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { EntryView } from "./entry.tsx";
import { Prompt } from "./prompt.tsx";
import { useEntries } from "./use-entries.ts";

const IS_INSIDE = preference("consoleIsInsideRecord", v.boolean(), true);

export function Console(): ReactElement {
  const { entries, add, clear } = useEntries();
  const subject = usePlace((place) => place.subject);
  const [isInside, setInside] = usePreference(IS_INSIDE);
  const selected = subject && isRecord(subject) ? { kind: subject.kind, name: subject.name } : undefined;
  const inside = isInside ? selected : undefined;
  const list = useRef<HTMLDivElement>(null);
  const newest = entries.at(0)?.id;
  useEffect(() => void list.current?.scrollTo(0, 0), [newest]);
  return (
    <>
      <div className="toolbar">
        <Prompt inside={inside} onEnter={(expression) => add({ expression, inside })} />
        <IconButton icon={ListX} label="Clear the console" disabled={entries.length === 0} onClick={clear} />
      </div>
      <div className="console-scope muted">
        {selected ? (
          <Checkbox checked={isInside} onChange={setInside}>
            <span className="clip">
              Inside <span className="mono">{selected.name}</span>
            </span>
          </Checkbox>
        ) : (
          <span className="clip">Select a record to use its fields and arguments.</span>
        )}
      </div>
      {entries.length === 0 ? (
        <EmptyState icon={SquareTerminal} title="Evaluate any expression">
          Such as <code>Def.Field</code>, <code>Class&lt;1&gt;.Field</code> or <code>!instances&lt;Class&gt;()</code>.
          Nothing here changes the records.
        </EmptyState>
      ) : (
        <div ref={list} className="scroll console-entries" role="log" aria-label="Evaluated expressions">
          {entries.map((entry) => (
            <EntryView key={entry.id} entry={entry} />
          ))}
        </div>
      )}
    </>
  );
}
