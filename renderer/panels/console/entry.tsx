import { Copy, Footprints, X } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from "react";
import type { SourceLocation } from "../../../engine/inspect/location.ts";
import type { ExpressionProblem } from "../../../engine/tablegen/inspect/console/answer.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useBridge, useCopy, useDatabase } from "../../state/use-session.ts";
import { IconButton } from "../../widgets/buttons.tsx";
import { classNames, plural, sentence } from "../../widgets/format.ts";
import { isInExpression, Link, RecordLink, SourceLink } from "../../widgets/links.tsx";
import { SeverityIcon } from "../../widgets/severity-icon.tsx";
import { soleRecord } from "../../widgets/value.tsx";
import { Stepper } from "../explain/stepper.tsx";
import type { Stepping } from "../explain/use-stepping.ts";
import { Instance, ValueWithInstances } from "./instance.tsx";
import { useEntries, type Entry } from "./use-entries.ts";

/** The steps of the expression itself, rather than of a field of an instance that it made. */
const WHOLE: Stepping = { record: { kind: "def", name: "" }, field: "", open: [] };

export function EntryView({ entry: { id, asked, kept } }: { entry: Entry }): ReactElement {
  const { keep, remove } = useEntries();
  const { select, showSource } = useNavigation();
  const bridge = useBridge();
  const copy = useCopy();
  const database = useDatabase().id;
  const live = useAnswer("evaluate", kept ? undefined : asked);
  const { result, problems = [], added = [], hasSteps } = kept?.answer ?? live.answer ?? {};
  const [chosenInstance, setInstance] = useState<string | null>();
  const [stepping, setStepping] = useState<Stepping>();
  const [stepPlace, setStepPlace] = useState<SourceLocation>();

  const hasRunAway = !live.pending && live.answer?.hasRunAway;
  const keepAnswer = useEffectEvent(() => live.answer && keep(id, { answer: live.answer, database }));
  useEffect(() => void (hasRunAway && keepAnswer()), [hasRunAway]);

  // An update can give the instances other numbers, so what was opened by its number is closed.
  const [shownAdded, setShownAdded] = useState("");
  if (shownAdded !== added.join()) {
    setShownAdded(added.join());
    if (chosenInstance) setInstance(undefined);
    if (stepping?.field) setStepping(WHOLE);
  }
  const wanted = chosenInstance === undefined ? result && soleRecord(result.text)?.name : chosenInstance;
  const instance = wanted && added.includes(wanted) ? wanted : undefined;
  const toggleInstance = (name: string): void => setInstance(name === instance ? null : name);
  const showSteps = (next: Stepping | undefined): void => {
    setStepping(next);
    setStepPlace(undefined);
  };
  const explain = (name: string, field: string): void => showSteps({ record: { kind: "def", name }, field, open: [] });
  const copyValue = async (): Promise<void> => {
    const reply = await bridge.ask("printedExpression", asked).reply;
    if (reply.kind === "answer" && reply.answer !== undefined) copy(reply.answer);
  };

  const fault = problems.find(({ severity }) => severity === "error")?.location;
  const isOutdated = kept !== undefined && kept.database !== database;
  return (
    <article className="console-entry" aria-label={asked.expression} aria-busy={live.pending}>
      <div className="console-asked">
        <h2 className="mono">
          {marked(asked.expression, stepPlace ?? fault, stepPlace ? "console-step" : "console-fault")}
        </h2>
        <IconButton icon={Copy} label="Copy the value" disabled={!result} onClick={copyValue} />
        <IconButton
          icon={Footprints}
          label="Steps"
          aria-pressed={stepping !== undefined}
          disabled={!hasSteps && !stepping}
          onClick={() => showSteps(stepping ? undefined : WHOLE)}
        />
        <IconButton icon={X} label="Remove" onClick={() => remove(id)} />
      </div>
      <div className={classNames("console-answer", isOutdated && "muted")}>
        {live.error !== undefined && <Problem severity="error" text={live.error} notes={[]} />}
        {live.pending && !live.answer && <p className="muted">Evaluating…</p>}
        {result && (
          <div role="group" aria-label="Value">
            <ValueWithInstances text={result.text} added={added} onOpen={toggleInstance} />
          </div>
        )}
        {problems.map((problem, index) => (
          <Problem key={index} {...problem} />
        ))}
        <p className="console-facts muted">
          {result && <span>{result.type}</span>}
          {result?.count !== undefined && <span>{plural(result.count, "item")}</span>}
          {asked.inside && (
            <span>
              inside <RecordLink to={asked.inside} />
            </span>
          )}
          {isOutdated && (
            <span>
              Outdated. <Link onFollow={() => keep(id, undefined)}>Evaluate again</Link>
            </span>
          )}
        </p>
        {instance && (
          <Instance asked={asked} name={instance} added={added} onOpen={toggleInstance} onExplain={explain} />
        )}
      </div>
      {stepping?.field && (
        <p className="console-followed">
          The field <code>{stepping.field}</code> of the new instance.{" "}
          <Link onFollow={() => showSteps(WHOLE)}>Back to the expression</Link>
        </p>
      )}
      {stepping && live.error === undefined && (
        <Stepper
          key={`${stepping.record.name}.${stepping.field}`}
          stepping={stepping}
          ofExpression={{
            asked,
            trail: [],
            step(next, place) {
              setStepping(next);
              setStepPlace(isInExpression(place) ? (place as SourceLocation) : undefined);
              if (place && !isInExpression(place)) showSource(place, { replace: true });
            },
            follow(_, record, field) {
              if (record.kind !== "def" || !added.includes(record.name)) select(record, { field, recordTab: "fields" });
              else if (field === undefined) setInstance(record.name);
              else explain(record.name, field);
            },
          }}
        />
      )}
    </article>
  );
}

function Problem({ severity, text, location, notes }: ExpressionProblem): ReactElement {
  return (
    <div className="console-problem">
      <SeverityIcon severity={severity} />
      <div>
        <p>
          {severity === "note" ? text : sentence(text)} <SourceLink location={location} />
        </p>
        {notes.map((note, index) => (
          <p key={index} className="muted">
            {note.text} <SourceLink location={note.location} />
          </p>
        ))}
      </div>
    </div>
  );
}

/** A place without a length is marked by its word, or by a blank at the end. */
function marked(text: string, place: SourceLocation | undefined, className: string): ReactNode {
  if (!place || !isInExpression(place)) return text;
  const start = place.character;
  const word = /^(!?\w+|"[^"]*"?|.)/u.exec(text.slice(start))?.[0] ?? "";
  const end = place.endCharacter > start ? place.endCharacter : start + word.length;
  return (
    <>
      {text.slice(0, start)}
      <mark className={className}>{text.slice(start, end) || "\u00a0"}</mark>
      {text.slice(end)}
    </>
  );
}
