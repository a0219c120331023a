// What the window is told of a trial, as plain data.

export interface TrialState {
  /** Whether the source pane takes typing. */
  readonly isOn: boolean;
  /** Every file that the pane has shown since. */
  readonly files: readonly TrialFile[];
}

export interface TrialFile {
  /** New whenever the file's text is replaced by anything but typing. */
  readonly id: number;
  readonly path: string;
  readonly isChanged: boolean;
  /** Whether the disk no longer has the text that the edits were made to. */
  readonly isOutdated: boolean;
}

/** Both texts have LF for each line end. A refusal is a clause that names the cause. */
export type TrialText =
  { readonly id: number; readonly original: string; readonly text: string } | { readonly refusal: string };

export interface Patch {
  readonly text: string;
  /** Where to run `git apply`. */
  readonly folder: string;
}
