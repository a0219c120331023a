import type { Line, Range } from "@codemirror/state";
import { Decoration, WidgetType } from "@codemirror/view";
import { useCallback, useMemo } from "react";
import type { SourceNote } from "../../../engine/inspect/source/model.ts";
import { useShowLet } from "../lets/use-selected-let.ts";
import { useNavigation } from "../../state/use-place.ts";
import { classNames } from "../../widgets/format.ts";
import { lineDecorations } from "./line-decorations.ts";
import { tokenLength } from "./mark.ts";
import { wordingOf } from "./note-words.ts";
import { useExtension, type Editor } from "./use-editor.ts";
import { useShowFound } from "./use-found.ts";

const NOTES_PER_LINE = 12;
const AT_FAULT = Decoration.mark({ class: "source-at-fault" });

/** What a click on a note does, if anything. */
type ActionOf = (note: SourceNote) => (() => void) | undefined;

/** Writes notes at the ends of lines. The function follows the note nearest to a place, and says if it found one. */
export function useNotes(editor: Editor | undefined): (offset: number) => boolean {
  const actionOf = useActionOf();
  const extension = useMemo(() => {
    const write = (notes: readonly SourceNote[], line: Line, side: number): Range<Decoration>[] =>
      notes.length === 0 ? [] : [Decoration.widget({ widget: new NotesWidget(notes, actionOf), side }).range(line.to)];
    // Apart, so that an error comes and goes as one types, without waiting for a pass over all defs.
    return [
      lineDecorations({
        cacheOf: (document) => document.problems,
        decorate: (notes, line) => [
          ...write(notes, line, 1),
          ...arranged(notes).flatMap((note) => underlineOf(note, line)),
        ],
      }),
      lineDecorations({
        cacheOf: (document) => document.notes,
        decorate: (notes, line) =>
          write(
            notes.filter(({ kind }) => kind !== "problem"),
            line,
            2,
          ),
      }),
    ];
  }, [actionOf]);
  useExtension(editor, extension);

  return (offset) => {
    if (!editor) return false;
    const { line, character } = editor.document.cursorAt(offset);
    const notes = arranged(editor.document.notes.at(line) ?? []).filter(actionOf);
    const note = notes.findLast(({ location }) => location.character <= character) ?? notes.at(0);
    if (note) actionOf(note)?.();
    return note !== undefined;
  };
}

function useActionOf(): ActionOf {
  const { select, go } = useNavigation();
  const showFound = useShowFound();
  const showLet = useShowLet();
  return useCallback(
    (note) => {
      const { location } = note;
      if (note.kind === "problem" || note.kind === "notMade") return () => go({ listTab: "problems" });
      if (note.kind === "let") return () => showLet(location);
      if (note.kind === "remark") return note.record && select.bind(undefined, note.record, { source: location });
      if (note.kind === "off" || note.count === 0) return undefined;
      return () => (note.only ? select(note.only, { source: location }) : showFound("made", location));
    },
    [select, go, showFound, showLet],
  );
}

/** An error's note is at the end of its line, which may be out of sight. */
function underlineOf(note: SourceNote, { from, text }: Line): Range<Decoration>[] {
  const { character } = note.location;
  const length = note.kind === "problem" && note.severity === "error" ? tokenLength(text.slice(character)) : 0;
  return length > 0 ? [AT_FAULT.range(from + character, from + character + length)] : [];
}

/** As many as a line has room for, and every error, from left to right. */
function arranged(notes: readonly SourceNote[]): SourceNote[] {
  return notes
    .filter((note, index) => index < NOTES_PER_LINE || (note.kind === "problem" && note.severity === "error"))
    .sort((left, right) => left.location.character - right.location.character);
}

class NotesWidget extends WidgetType {
  constructor(
    private readonly notes: readonly SourceNote[],
    private readonly actionOf: ActionOf,
  ) {
    super();
  }

  override eq(other: NotesWidget): boolean {
    return other.notes.length === this.notes.length && other.notes.every((note, at) => note === this.notes[at]);
  }

  toDOM(): HTMLElement {
    const all = document.createElement("span");
    all.className = "source-notes";
    for (const note of arranged(this.notes)) {
      const { text, subject, tone } = wordingOf(note);
      const element = all.appendChild(document.createElement("span"));
      element.className = classNames("source-note", tone && `source-note-${tone}`);
      element.textContent = subject !== undefined && this.notes.length > 1 ? `${subject} ${text}` : text;
      const action = this.actionOf(note);
      if (!action) continue;
      element.role = "link";
      element.addEventListener("click", action);
    }
    return all;
  }
}
