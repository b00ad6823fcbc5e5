export interface SentencePair {
  first: string;
  second: string;
}

export interface Pair extends SentencePair {
  label: 0 | 1 | null;
  /** The graded score, as in the file. */
  score: number | null;
  /** Pairs of one ranking set share this name; `first` is then the reference and `second` a candidate. */
  set: string | null;
}

export interface Warning {
  line: number | null;
  message: string;
}

export interface Dataset {
  name: string;
  format: string;
  pairs: Pair[];
  warnings: Warning[];
  /** A score above this is labelled 1. Null where the labels come from the file itself. */
  threshold: number | null;
}
