import type { LevelAxis, LevelName, LevelView, MapView, Matrix } from '../../models/explanation';
import { symmetricRange } from '../colours';
import type { Heatmap, HeatmapAxis } from '../figure';

export const LEVELS: Record<LevelName, { title: string; about: string }> = {
  u: { title: 'Words', about: 'Each word against each word.' },
  sn: { title: 'Short n-grams', about: 'A few words at a time, after the first convolution.' },
  ln: { title: 'Long n-grams', about: 'After k-max a position mixes several words; the shading traces them.' },
  s: { title: 'Sentence', about: 'The strongest positions of the whole sentence.' },
};

export const SENTENCE_NAMES = { first: 'First sentence', second: 'Second sentence' };

export interface RankedMap {
  /** The map's place in its level. */
  index: number;
  map: MapView;
  contribution: number;
}

/** A level's maps, with the largest contribution, up or down, first. */
export function rankMaps({ maps }: LevelView): RankedMap[] {
  return maps
    .map((map, index) => ({
      index,
      map,
      contribution: map.contributions.values.reduce((sum, value) => sum + value, 0),
    }))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
}

/** One scale for all of a level's maps, and for two runs side by side, so that their colours can be compared. */
export function contributionRange(levels: readonly LevelView[]): [number, number] {
  return symmetricRange(levels.flatMap(({ maps }) => maps.map((map) => map.contributions.values)));
}

export function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, index) => String(index + 1));
}

function positionAxis(sentence: string, { labels, pools }: LevelAxis, positions: number): HeatmapAxis {
  return {
    label: labels ? sentence : `${sentence}, position`,
    ticks: labels ?? numbered(positions),
    borders: [...new Set(pools.map(([start]) => start))].filter((start) => start > 0),
  };
}

function poolAxes({ rows, columns }: Matrix): Pick<Heatmap, 'rows' | 'columns'> {
  return {
    rows: { label: `${SENTENCE_NAMES.first}, pool`, ticks: numbered(rows) },
    columns: { label: `${SENTENCE_NAMES.second}, pool`, ticks: numbered(columns) },
  };
}

export interface MapPlots {
  matrix: Heatmap;
  grid: Heatmap;
  contributions: Heatmap;
}

export function mapPlots(level: LevelView, index: number, range = contributionRange([level])): MapPlots {
  const { similarity, grid, winners, contributions } = level.maps[index];
  const which = level.maps.length > 1 ? `level ${level.name}, map ${index + 1}` : `level ${level.name}`;
  const similar = { kind: 'heatmap', valueLabel: 'Similarity', scale: 'sequential' } as const;
  return {
    matrix: {
      ...similar,
      title: `Interaction matrix, ${which}`,
      rows: positionAxis(SENTENCE_NAMES.first, level.first, similarity.rows),
      columns: positionAxis(SENTENCE_NAMES.second, level.second, similarity.columns),
      values: similarity.values,
      range: [0, 1],
      marks: [...new Set(winners)],
    },
    grid: { ...similar, title: `Pooling grid, ${which}`, ...poolAxes(grid), values: grid.values, range: [0, 1] },
    contributions: {
      kind: 'heatmap',
      title: `Contributions, ${which}`,
      ...poolAxes(contributions),
      values: contributions.values,
      valueLabel: 'Contribution',
      scale: 'diverging',
      range,
    },
  };
}
