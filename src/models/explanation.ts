export type LevelName = 'u' | 'sn' | 'ln' | 's';

/** Row-major. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

/** One step of the waterfall: weight × (feature − its training mean), summed over a group of features. */
export interface Part {
  /** A `LevelName` for a level of CNN-IM. */
  name: string;
  title: string;
  contribution: number;
  /** The group's own features, where they have names. Their contributions sum to the group's. */
  features?: { name: string; value: number; contribution: number }[];
}

/** One sentence's side of a level. */
export interface LevelAxis {
  /** The word or n-gram at each position. Null above `sn`, where k-max has picked by row. */
  labels: string[] | null;
  /** The positions of each pool, as [start, end). A side shorter than the grid repeats. */
  pools: [number, number][];
}

export interface MapView {
  /** [first's positions, second's positions] */
  similarity: Matrix;
  grid: Matrix;
  /** For each pool, the index in `similarity.values` of the cell that won it. */
  winners: Int32Array;
  contributions: Matrix;
  /** [positions, tokens]: each word's share in a position, traced through k-max. */
  firstShares: Matrix;
  secondShares: Matrix;
}

export interface LevelView {
  name: LevelName;
  first: LevelAxis;
  second: LevelAxis;
  maps: MapView[];
}

/** ACNN-LSTM along one sentence. A part that the variant lacks is null. */
export interface SequenceView {
  /** [filters, tokens] */
  activations: Matrix | null;
  /** [cells, steps], with the words that each step reads. */
  states: (Matrix & { labels: string[] }) | null;
  /** The change in the logit when each token is left out. */
  omissions: number[];
}

export interface Explanation {
  first: string[];
  second: string[];
  logit: number;
  /** `base` and the parts' contributions sum to the logit. Absent where the logit is no such sum. */
  waterfall?: { base: number; parts: Part[] };
  levels?: LevelView[];
  /** [first's tokens, second's tokens]: how well each two words match, by vector or by spelling. */
  alignment?: Matrix;
  sequences?: { first: SequenceView; second: SequenceView };
}
