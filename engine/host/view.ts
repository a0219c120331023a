export interface FileLine {
  readonly file: string;
  readonly line: number;
}

/** What to show of a database, by names. It can come from a link, so it holds nothing that is run or written. */
export interface View {
  /** `NAME` or `NAME.FIELD`, as typed after `--record`. A prefix such as `multiclass:` gives another kind than a def. */
  readonly record?: string;
  /** What an anonymous record is. Its number may be another's in another checkout. */
  readonly label?: string;
  readonly bits?: { readonly high: number; readonly low: number };
  /** The part of the field's value to explain, as `explain --part` takes it. */
  readonly part?: string;
  /** A tab of the record, or `origin`. */
  readonly tab?: string;
  readonly query?: string;
  /** The records to put side by side. */
  readonly compared?: string[];
  /** The line for the source pane. */
  readonly source?: FileLine;
  /** A line, to show with what its statement made. */
  readonly madeAt?: FileLine;
}
