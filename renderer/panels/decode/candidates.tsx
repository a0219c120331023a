import type { ReactElement } from "react";
import type { Candidate } from "../../../engine/tablegen/inspect/meaning/decode/candidate.ts";
import type { OperandValue } from "../../../engine/tablegen/inspect/meaning/decode/operand-values.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useDecoding, type Decoding } from "../../state/use-decoding.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { plural } from "../../widgets/format.ts";
import { RecordLink, SourceLink } from "../../widgets/links.tsx";
import { WordDiagram } from "./word-diagram.tsx";

const ORDERS: readonly (readonly [Decoding["order"], string, string])[] = [
  [undefined, "Any order", "The records do not say how a word lies in memory"],
  ["little", "Little", "Little-endian"],
  ["big", "Big", "Big-endian"],
  ["mixed", "Mixed", "Little-endian parts, high part first, as in Thumb-2"],
];

export function Candidates(): ReactElement {
  const [{ text, order }, change] = useDecoding();
  const asked = useAnswer("decode", { text, order });
  return (
    <Answered asked={asked} label="Reading the encodings">
      {({ isBytes, candidates, misses }) => (
        <>
          <div className="toolbar decode-choices">
            <span role="status">
              {candidates.length === 0
                ? "No instruction has these fixed bits. The nearest:"
                : `${plural(candidates.length, "candidate")}${candidates.length > 1 ? ", likeliest first" : ""}`}
            </span>
            <span className="spacer" />
            {isBytes && (
              <span className="segments">
                {ORDERS.map(([each, label, tip]) => (
                  <Button
                    key={label}
                    aria-pressed={each === order}
                    data-tip={tip}
                    onClick={() => change({ order: each }, { replace: true })}
                  >
                    {label}
                  </Button>
                ))}
              </span>
            )}
          </div>
          <ol className="scroll decode-candidates" aria-label={misses.length > 0 ? "Nearest misses" : "Candidates"}>
            {[...candidates, ...misses].map((candidate, index) => (
              <CandidateView key={index} candidate={candidate} />
            ))}
          </ol>
        </>
      )}
    </Answered>
  );
}

function CandidateView({ candidate }: { candidate: Candidate }): ReactElement {
  const { record, assembly, location, operands, predicates, namespace, differsIn, reading, doubts, notes } = candidate;
  return (
    <li aria-label={record.name}>
      <p className="decode-heading">
        <strong>
          <RecordLink to={record} />
        </strong>
        <code className="muted">{assembly}</code>
        <SourceLink location={location} />
      </p>
      {reading !== undefined && <p>{reading}</p>}
      <WordDiagram candidate={candidate} />
      {differsIn !== undefined && <p className="severity-error">Differs in {differsIn}</p>}
      <dl className="decode-operands">
        {operands.map((operand) => (
          <OperandView key={operand.name} operand={operand} />
        ))}
      </dl>
      {predicates.length > 0 && (
        <p className="decode-needs">
          <span className="muted">Needs</span>
          {predicates.map((predicate, index) => (
            <RecordLink key={index} to={predicate} />
          ))}
        </p>
      )}
      {doubts.map((doubt) => (
        <p key={doubt} className="severity-warning">
          Unlikely: {doubt}
        </p>
      ))}
      {namespace !== "" && <p className="muted">In the decoder namespace {namespace}</p>}
      {notes.map((note) => (
        <p key={note} className="muted">
          Note: {note}
        </p>
      ))}
    </li>
  );
}

function OperandView({ operand }: { operand: OperandValue }): ReactElement {
  const { name, value, type, register, spellings, method } = operand;
  return (
    <>
      <dt className="mono">{name}</dt>
      <dd className="mono">{value}</dd>
      <dd>
        {register && <RecordLink to={register.def}>{register.name}</RecordLink>}
        <span className="muted">
          {spellings.length > 0 && ` (${spellings.join(", ")})`}
          {register && " of "}
        </span>
        {type && <RecordLink to={type} />}
        {method && <span className="muted"> as encoded; {method} (C++) converts it</span>}
      </dd>
    </>
  );
}
