export interface FileLine {
  readonly file: string;
  readonly line: number;
}

/** What to show of a database, by names. It can come from a link, so it holds nothing that is run or written. */
export interface View {
  /** `NAME` or `NAME.FIELD`, as typed after `--record`. */
  readonly record?: string;
  /** A line, to show with what its statement made. */
  readonly madeAt?: FileLine;
}
