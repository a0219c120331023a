import "./decode.css";
import type { ReactElement } from "react";
import { useDecoding } from "../../state/use-decoding.ts";
import { useCan, useWords } from "../../state/use-session.ts";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { IncompleteNote } from "../../widgets/not-made.tsx";
import { Candidates } from "./candidates.tsx";
import { OpcodeMap } from "./opcode-map.tsx";

/** One box for both questions: which instruction a word is, and how a range of words is used. */
export function Decode(): ReactElement {
  const [{ text }, change] = useDecoding();
  const { language } = useWords();
  if (!useCan("encodings")) return <EmptyState title={`There is nothing to decode in ${language}`} />;
  const isRange = text.trim() === "" || text.includes("=");
  return (
    <div className="panel">
      <div className="toolbar">
        <FilterBox
          label="A word, bytes, or a range as 6-0=0x33"
          value={text}
          onChange={(typed) => change({ text: typed, by: undefined, width: undefined }, { replace: true })}
        />
      </div>
      {isRange ? <OpcodeMap /> : <Candidates />}
      <IncompleteNote />
    </div>
  );
}
