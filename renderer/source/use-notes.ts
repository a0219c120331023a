import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { useMemo } from "react";
import type { LetSummary } from "../../engine/inspect/explain/answers.ts";
import type { SourceLocation } from "../../engine/inspect/location.ts";
import type { SourceNote } from "../../engine/inspect/source/notes.ts";
import { useShowLet } from "../lets/use-selected-let.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { useDatabase } from "../state/use-session.ts";
import { classNames, formatCount, plural } from "../widgets/format.ts";
import { useExtension, type Editor } from "./use-editor.ts";
import { useShowFound } from "./use-found.ts";

const NOTES_PER_LINE = 12;

interface Note {
  readonly location: SourceLocation;
  readonly text: string;
  /** Tells it from other notes on its line. */
  readonly subject?: string;
  readonly tone?: "quiet" | "warning" | "error";
  readonly follow?: () => void;
}

/** Writes notes at the ends of lines. The function follows the note nearest to a place, and says if it found one. */
export function useNotes(editor: Editor | undefined): (offset: number) => boolean {
  const { select, go } = useNavigation();
  const showFound = useShowFound();
  const showLet = useShowLet();
  const file = editor?.document.file;
  const asked = useAnswer("sourceNotes", file === undefined ? undefined : { file });
  const statements = asked.pending ? undefined : asked.answer;
  const isTableGen = useDatabase().language === "tablegen";
  const askedLets = useAnswer("letSummaries", file !== undefined && isTableGen ? { file } : undefined);
  const lets = askedLets.pending ? undefined : askedLets.answer;

  const byLine = useMemo(() => {
    const fromStatement = (note: SourceNote): Note => {
      const { location } = note;
      if (note.kind === "off") return { location, text: "switched off" };
      if (note.kind === "problem") {
        const tone = note.severity === "note" ? undefined : note.severity;
        const follow = (): void => go({ listTab: "problems" });
        return { location, text: `${note.severity}: ${note.text.split("\n")[0]}`, tone, follow };
      }
      const { keyword: subject, count, only } = note;
      if (count === 0) return { location, subject, text: "made no defs" };
      if (only)
        return { location, subject, text: `made ${only.name}`, follow: () => select(only, { source: location }) };
      return { location, subject, text: `made ${plural(count, "def")}`, follow: () => showFound("made", location) };
    };
    const fromLet = (summary: LetSummary): Note => {
      const { location, target: subject } = summary;
      return { location, subject, ...fateOf(summary), follow: () => showLet(location) };
    };
    const lines = new Map<number, Note[]>();
    for (const note of [...(statements ?? []).map(fromStatement), ...(lets ?? []).map(fromLet)]) {
      const others = lines.get(note.location.line) ?? [];
      if (others.length < NOTES_PER_LINE || note.tone === "error") lines.set(note.location.line, [...others, note]);
    }
    for (const notes of lines.values()) notes.sort((left, right) => left.location.character - right.location.character);
    return lines;
  }, [statements, lets, select, go, showFound, showLet]);

  const extension = useMemo(() => {
    if (!editor) return [];
    const widgets = [...byLine].map(([line, notes]) =>
      Decoration.widget({ widget: new NotesWidget(notes), side: 1 }).range(editor.document.offsetOf(line, Infinity)),
    );
    return EditorView.decorations.of(Decoration.set(widgets, true));
  }, [editor, byLine]);
  useExtension(editor, extension);

  return (offset) => {
    const cursor = editor?.document.cursorAt(offset);
    const notes = (cursor && byLine.get(cursor.line)?.filter((note) => note.follow)) ?? [];
    const note = notes.findLast(({ location }) => location.character <= (cursor?.character ?? 0)) ?? notes.at(0);
    note?.follow?.();
    return note !== undefined;
  };
}

function fateOf({ wins, loses }: LetSummary): Pick<Note, "text" | "tone"> {
  if (wins === 0 && loses === 0) return { text: "reaches no def" };
  if (wins === 0) return { text: `never wins, loses in ${plural(loses, "def")}`, tone: "warning" };
  // Most lets in the body of a def come to this, and it is no news.
  if (wins === 1 && loses === 0) return { text: "wins in 1 def", tone: "quiet" };
  const losses = loses === 0 ? "" : `, loses in ${formatCount(loses)}`;
  return { text: `wins in ${plural(wins, "def")}${losses}` };
}

class NotesWidget extends WidgetType {
  constructor(private readonly notes: readonly Note[]) {
    super();
  }

  toDOM(): HTMLElement {
    const all = document.createElement("span");
    all.className = "source-notes";
    for (const { text, subject, tone, follow } of this.notes) {
      const element = all.appendChild(document.createElement("span"));
      element.className = classNames("source-note", tone && `source-note-${tone}`);
      element.textContent = subject !== undefined && this.notes.length > 1 ? `${subject} ${text}` : text;
      if (!follow) continue;
      element.role = "link";
      element.addEventListener("click", follow);
    }
    return all;
  }
}
