import { history, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { EditorState, Text, Transaction } from "@codemirror/state";

export type Direction = "undo" | "redo";

/** One file of a trial, with its undo history. The editor only mirrors it, since it shows one file at a time. */
export class Draft {
  private state: EditorState;

  constructor(
    readonly original: string,
    text: string,
    private readonly onEdit: (text: string) => void,
  ) {
    this.state = EditorState.create({ doc: textOf(original), extensions: history({ minDepth: 10_000 }) });
    // Edits that were made before this page knew the file are one step.
    if (text !== original) this.state = this.state.update({ changes: difference(original, text) }).state;
  }

  get text(): Text {
    return this.state.doc;
  }

  get firstChangedLine(): number {
    return this.text.lineAt(difference(this.original, this.text.toString()).from).number;
  }

  can(direction: Direction): boolean {
    return (direction === "undo" ? undoDepth : redoDepth)(this.state) > 0;
  }

  /** Takes over an edit that was made in the editor. */
  record(edit: Transaction): void {
    const { startState, changes, newSelection } = edit;
    const before = this.state.update({
      selection: startState.selection,
      annotations: Transaction.addToHistory.of(false),
    });
    const userEvent = edit.annotation(Transaction.userEvent);
    this.apply(before.state.update({ changes, selection: newSelection, userEvent }));
  }

  /** Gives what the editor must do to follow, if there was a step to take. */
  step(direction: Direction): Transaction | undefined {
    let taken: Transaction | undefined;
    (direction === "undo" ? undo : redo)({ state: this.state, dispatch: (step) => this.apply((taken = step)) });
    return taken;
  }

  private apply({ state }: Transaction): void {
    this.state = state;
    this.onEdit(state.doc.toString());
  }
}

/** CodeMirror would also break a line at a lone CR, which the engine does not. */
export function textOf(plain: string): Text {
  return Text.of(plain.split("\n"));
}

/** The one replacement that turns a text into another. */
export function difference(before: string, after: string): { from: number; to: number; insert: Text } {
  const shortest = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < shortest && before[from] === after[from]) from++;
  while (from + kept < shortest && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return { from, to: before.length - kept, insert: textOf(after.slice(from, after.length - kept)) };
}
