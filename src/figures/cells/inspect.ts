import type { Explanation } from '../../models/explanation';
import type { Inspection } from '../../notebook/cells/inspect';
import type { Figure, Table } from '../figure';
import { mapPlots, rankMaps, SENTENCE_NAMES } from '../inspect/levels';
import { alignmentPlot, featureFigures, waterfallPlot } from '../inspect/parts';
import { sequencePlots } from '../inspect/sequences';
import { describeFound, labelName, verdictOf } from '../inspect/verdict';

function pairTable({ pair, found }: Inspection): Table {
  return {
    kind: 'table',
    title: 'The pair',
    caption: found ? `${describeFound(found)}.` : undefined,
    columns: [{ title: SENTENCE_NAMES.first }, { title: SENTENCE_NAMES.second }],
    rows: [[pair.first, pair.second]],
  };
}

function verdictTable(side: Inspection['sides'][number], name: string): Table {
  const { isParaphrase, output, outputName } = verdictOf(side);
  return {
    kind: 'table',
    title: name,
    columns: [{ title: 'Prediction' }, { title: outputName, digits: 3 }, { title: 'Logit', digits: 3 }],
    rows: [[labelName(isParaphrase), output, side.explanation.logit]],
  };
}

/** Of each level, the map that contributes most. */
function explanationFigures(explanation: Explanation): Figure[] {
  const { levels = [], alignment, sequences } = explanation;
  const features = featureFigures(explanation);
  const figures = [
    waterfallPlot(explanation),
    ...levels.flatMap((level) => {
      const { matrix, grid, contributions } = mapPlots(level, rankMaps(level)[0].index);
      return [matrix, grid, contributions];
    }),
    alignment && alignmentPlot(explanation, alignment),
    features?.largest,
    ...(['first', 'second'] as const).flatMap((side) =>
      sequences ? Object.values(sequencePlots(side, explanation[side], sequences[side])) : [],
    ),
  ];
  return figures.filter((figure) => !!figure);
}

/** `names` has one name for each side. */
export function inspectFigures(inspection: Inspection, names: string[]): Figure[] {
  return [
    pairTable(inspection),
    ...inspection.sides.flatMap((side, index) => [
      verdictTable(side, names[index]),
      ...explanationFigures(side.explanation),
    ]),
  ];
}
