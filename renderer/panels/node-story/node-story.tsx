import "./node-story.css";
import { ChevronDown, ChevronUp, Copy, Merge, Unlink } from "lucide-react";
import type { ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { NodeStory as Story } from "../../../engine/metadata/inspect/explain.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useCopy } from "../../state/use-session.ts";
import { usePlace } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { IconButton } from "../../widgets/buttons.tsx";
import { RecordLink } from "../../widgets/links.tsx";
import { PaneHeader } from "../../widgets/pane-header.tsx";
import { ScopeChain } from "./scope-chain.tsx";
import { StorySteps } from "./story-steps.tsx";
import { useStoryCursor } from "./use-story-cursor.ts";

export function NodeStory({ record, field }: { record: RecordKey; field: string | undefined }): ReactElement {
  // The number of a merged node opens its survivor, but has a story of its own.
  const name = usePlace((place) => (place.subject?.kind === "def" ? place.subject.name : undefined));
  const isNode = record.kind === "def" && name !== undefined;
  const asked = useAnswer("nodeStory", isNode ? { name } : undefined);
  if (!isNode) return <KindNote name={record.name} />;
  return <Answered asked={asked}>{(story) => <Told story={story} field={field} />}</Answered>;
}

function Told({ story, field }: { story: Story; field: string | undefined }): ReactElement {
  const { name, survivor, isReachable, frames } = story;
  const cursor = useStoryCursor(story, field);
  const { rows, selected, select } = cursor;
  const copy = useCopy();
  return (
    <div className="panel">
      <PaneHeader title={`Story of ${name}`}>
        <IconButton
          icon={ChevronUp}
          label="Previous step"
          disabled={selected <= 0}
          onClick={() => select(selected - 1)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next step"
          disabled={selected >= rows.length - 1}
          onClick={() => select(selected + 1)}
        />
        <IconButton icon={Copy} label="Copy as text" onClick={() => copy(story.text)} />
      </PaneHeader>
      {survivor && survivor.name !== name && (
        <p className="story-notice" role="note">
          <Merge aria-hidden />
          <span>
            <span className="mono">{name}</span> merged into <RecordLink to={survivor}>{survivor.name}</RecordLink>,
            whose fields are shown.
          </span>
        </p>
      )}
      {!isReachable && (
        <p className="story-notice story-unreachable" role="note">
          <Unlink aria-hidden />
          <span>Unreachable: no named metadata, global, function or instruction leads to it, so LLVM drops it.</span>
        </p>
      )}
      {frames.length > 0 && <ScopeChain frames={frames} />}
      <h3 className="section-title">Steps</h3>
      <StorySteps name={name} cursor={cursor} />
    </div>
  );
}

function KindNote({ name }: { name: string }): ReactElement {
  return (
    <div className="panel">
      <PaneHeader title="Story" />
      <p className="story-kind muted">
        These are the fields of <span className="mono">{name}</span>, with their defaults. Pick a node in the table to
        see how it was defined, uniqued and resolved.
      </p>
    </div>
  );
}
