/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch that holds a credential. It never crosses a line end. */
export interface Hit extends Span {
  /** In words, such as `AWS access key`. */
  kind: string;
  /** A further line of the key that the hit before began. */
  continues?: boolean;
}
