import type { ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { Origin, OriginEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { RecordLink, SourceLink } from "../../widgets/links.tsx";
import { Breakable } from "../../widgets/value.tsx";
import { keywordOf, tintOf } from "./origin-words.ts";

/** Every statement that had a part in making a record, and what each gave to its name. */
export function OriginChain({ record }: { record: RecordKey }): ReactElement {
  return (
    <Answered asked={useAnswer("recordOrigin", { record })}>
      {(origin) => (
        <div className="scroll explanation">
          {origin.namePieces.length > 1 && <NamePieces origin={origin} />}
          <h3 className="section-title">{origin.entries.length > 1 ? "Statements, outermost first" : "Statement"}</h3>
          <ol className="origin-chain" aria-label="Origin">
            {origin.entries.map((entry, index) => (
              <Entry key={index} entry={entry} />
            ))}
          </ol>
          <p className="explain-hint muted">Select a field to see who wrote it, and each step to its value.</p>
        </div>
      )}
    </Answered>
  );
}

function NamePieces({ origin }: { origin: Origin }): ReactElement {
  return (
    <>
      <h3 className="section-title">Pieces of the name</h3>
      <ol className="origin-pieces" aria-label="Pieces of the name">
        {origin.namePieces.map(({ text, location }, index) => (
          <li key={index}>
            <code style={tintOf(origin, index)}>{text}</code> <SourceLink location={location} />
          </li>
        ))}
      </ol>
    </>
  );
}

function Entry({ entry }: { entry: OriginEntry }): ReactElement {
  const { showSource } = useNavigation();
  const { name, location, multiclass } = entry;
  const parent = entry.kind === "multiclass";
  return (
    <li onClick={() => getSelection()?.isCollapsed && showSource(location, { replace: true })}>
      <div className="origin-head">
        <code>
          <span className="origin-keyword">{parent ? "parent multiclass" : keywordOf(entry)}</span> {!parent && name}
        </code>{" "}
        <SourceLink location={location} />
      </div>
      {multiclass && (
        <code className="origin-use muted">
          <RecordLink to={{ kind: "multiclass", name: multiclass.name }} />
          <Breakable text={multiclass.text.slice(multiclass.name.length)} />
        </code>
      )}
    </li>
  );
}
