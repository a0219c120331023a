import { CircleX } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import type { ProjectAsked, SweepProgress } from "../../electron/contract.ts";
import type { Place } from "../state/place.ts";
import { usePlace } from "../state/use-place.ts";
import { useBridge } from "../state/use-session.ts";
import { Button, Checkbox } from "../widgets/buttons.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { baseName, plural, sentence } from "../widgets/format.ts";
import { ProgressBar } from "../widgets/progress.tsx";
import { Answer } from "./answer.tsx";
import { wantsFocus } from "./folder-roots.tsx";
import { askProject, setDraft, useProject, type Question } from "./project-store.ts";

interface Words {
  readonly tab: string;
  /** The name of the box to type in, and an example. */
  readonly input?: readonly [string, string];
  readonly title: string;
  readonly hint: string;
  readonly thing: string;
  readonly none: string;
}

export const WORDS: Record<Question, Words> = {
  query: {
    tab: "Query",
    input: ["Query", "is:Instruction mayLoad=1"],
    title: "Find defs in every root",
    hint: "Write a query as in the def table. A def that several roots share is listed once.",
    thing: "def",
    none: "No def matches",
  },
  usedBy: {
    tab: "Used by",
    input: ["Def", "The name of a def"],
    title: "See who uses a def, in every root",
    hint: "This lists the defs that have it in a field or in a template argument.",
    thing: "def",
    none: "No def has it in a field or an argument",
  },
  heirs: {
    tab: "Heirs",
    input: ["Class", "The name of a class"],
    title: "See who derives from a class, in every root",
    hint: "This lists classes and defs, whether they derive from it directly or not.",
    thing: "record",
    none: "Nothing derives from it",
  },
  lets: {
    tab: "Lets",
    title: "Find the lets that win in no root",
    hint: "A let in a shared header is listed only if no root has a def where it wins.",
    thing: "let",
    none: "Every let wins somewhere",
  },
  changes: {
    tab: "Changes",
    input: ["Revision", "HEAD, main... or A..B"],
    title: "See which roots a patch changes",
    hint: "This compares the saved files with a git revision, and loads only the roots that the change reaches.",
    thing: "change",
    none: "No record changed",
  },
};

export function QuestionTab({ question, folder }: { question: Question; folder: string }): ReactElement {
  const bridge = useBridge();
  const words = WORDS[question];
  const suggested = usePlace((place) => suggestionFor(question, place));
  const draft: ProjectAsked = useProject(({ drafts }) => drafts[question]) ?? { question, text: suggested };
  const result = useProject(({ results }) => results[question]);
  const isRunning = useProject(({ running }) => running?.question === question);
  const canAsk = question === "query" || !words.input || draft.text.trim() !== "";
  const box = (key: "text" | "columns", label: string, example: string): ReactElement => (
    <label className={`project-input project-${key}`}>
      {label}
      <input
        type="text"
        className="input mono"
        placeholder={example}
        spellCheck={false}
        autoFocus={key === "text" && wantsFocus()}
        value={draft[key] ?? ""}
        onChange={(event) => setDraft({ ...draft, [key]: event.target.value })}
      />
    </label>
  );
  const option = (key: "hideAnonymous" | "hideForeign", label: string): ReactElement => (
    <Checkbox checked={draft[key] ?? false} onChange={(isOn) => setDraft({ ...draft, [key]: isOn })}>
      {label}
    </Checkbox>
  );
  return (
    <div className="panel">
      <form
        className="toolbar project-form"
        onSubmit={(event) => {
          event.preventDefault();
          void askProject(bridge, draft);
        }}
      >
        {words.input && box("text", ...words.input)}
        {question === "query" && box("columns", "Columns", "Size, Predicates")}
        {question !== "lets" && option("hideAnonymous", "Hide anonymous")}
        {question !== "changes" && option("hideForeign", "Only from this folder")}
        <Button type="submit" variant="primary" disabled={!canAsk}>
          Ask all roots
        </Button>
      </form>
      {isRunning ? (
        <SweepStatus />
      ) : result?.reply.kind === "answer" ? (
        <Answer answer={result.reply.answer} time={result.time} folder={folder} thing={words.thing} none={words.none} />
      ) : result?.reply.kind === "refused" ? (
        <div className="panel" role="alert">
          <EmptyState icon={CircleX} title="There is no answer">
            {sentence(result.reply.message)}
          </EmptyState>
        </div>
      ) : (
        <EmptyState title={words.title}>{words.hint}</EmptyState>
      )}
    </div>
  );
}

/** From where the user was in a root. */
function suggestionFor(question: Question, { subject, query }: Place): string {
  const named = (kind: string): string => (subject?.kind === kind ? subject.name : "");
  return { query, usedBy: named("def"), heirs: named("class"), lets: "", changes: "HEAD" }[question];
}

function SweepStatus(): ReactElement {
  const bridge = useBridge();
  const [progress, setProgress] = useState<SweepProgress>();
  useEffect(() => bridge.on("projectProgress", setProgress), [bridge]);
  const title = progress ? `${progress.done} of ${plural(progress.total, "root")} loaded` : "Loading the roots";
  return (
    <div className="project-progress">
      <p className="empty-state-title">{title}</p>
      <ProgressBar label="Loading the roots" fraction={progress && progress.done / progress.total} />
      <p className="muted clip">{progress?.loading.map(baseName).join(", ")}</p>
      <Button onClick={() => void bridge.call("cancelProject")}>Cancel</Button>
    </div>
  );
}
