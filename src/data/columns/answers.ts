import { AmbiguityError, quote, type Reading, warn } from '../reading';
import { cellsOf, type Row } from '../tables/table';
import { tally } from '../tally';
import type { Column } from './column';
import type { Roles } from './roles';
import { labelOf, meansNoValue, numberOf } from './values';

/** How a file's labels and scores are read. Null is no value, and undefined is a cell that cannot be used. */
export interface Answers {
  label?: { column: Column; read(cell: string): 0 | 1 | null | undefined };
  score?: { column: Column; read(cell: string): number | null | undefined };
}

/** Goes by the values: Hugging Face's STS-B calls its scores `label`, and a `score` may hold yes and no. */
export function chooseAnswers(rows: Row[], roles: Roles, reading: Reading): Answers {
  let { label, score } = roles;
  const valuesOf = (column: Column): [string, number][] =>
    tally(cellsOf(rows, column.index)).filter(([cell]) => cell !== '' && !meansNoValue(cell));
  if (label && !score && reading.options.positive === undefined && areScores(valuesOf(label))) {
    warn(reading, null, `The column ${quote(label.name)} holds graded values, so it was read as a score.`);
    [label, score] = [null, label];
  } else if (score && !label && areWords(valuesOf(score))) {
    [label, score] = [score, null];
  }
  reading.layout.roles = { ...reading.layout.roles, label: label?.name ?? null, score: score?.name ?? null };
  return {
    label: label ? { column: label, read: labelReader(label, valuesOf(label), rows, reading) } : undefined,
    score: score ? { column: score, read: scoreReader(valuesOf(score)) } : undefined,
  };
}

type Counted = [cell: string, count: number][];

function total(values: Counted): number {
  return values.reduce((sum, [, count]) => sum + count, 0);
}

function areWords(values: Counted): boolean {
  return total(values.filter(([cell]) => numberOf(cell) === undefined)) > total(values) / 2;
}

/** One odd value among labels is a slip. The values 0, 1 and 2 may as well be classes, so they are asked about. */
function areScores(values: Counted): boolean {
  const graded = values.filter(([cell]) => labelOf(cell) === undefined && numberOf(cell) !== undefined);
  const isSlip = total(graded) <= total(values) / 10 || (total(graded) === 1 && total(values) > 3);
  return !isSlip && !areWords(values) && graded.some(([cell]) => numberOf(cell) !== 2);
}

function labelReader(
  column: Column,
  values: Counted,
  rows: Row[],
  reading: Reading,
): (cell: string) => 0 | 1 | null | undefined {
  const cells = values.map(([cell]) => cell);
  const { name, options, layout } = reading;
  layout.labelValues = cells.slice(0, 20);
  const read = options.positive === undefined ? labelOf : againstPositive(options.positive, cells);
  const labels = new Map(cells.map((cell) => [cell, read(cell)]));
  const classes = new Set(labels.values());
  const unknown = total(values.filter(([cell]) => labels.get(cell) === undefined));
  const isSlip =
    (unknown === 1 && total(values) > 2) || (unknown <= total(values) / 4 && classes.has(0) && classes.has(1));
  const numeric = total(values.filter(([cell]) => numberOf(cell) === 2));
  if (options.positive === undefined && ((unknown > 0 && !isSlip) || (numeric > 1 && numeric > total(values) / 10))) {
    const cause = `${name}: the labels in ${quote(column.name)} are not two known classes.`;
    const advice = 'Choose the one that means a paraphrase, or use the column as a score.';
    throw new AmbiguityError(`${cause} ${advice}`, 'positive', layout.labelValues);
  }
  if (options.positive !== undefined && !classes.has(1)) {
    warn(reading, null, `No row has the label ${quote(options.positive)}, so no pair is a paraphrase.`);
  }
  // Some people mark only the paraphrases, and leave the other cells empty.
  const hasOnlyMarks = cells.length === 1 && classes.has(1) && rows.some((row) => row.cells[column.index] === '');
  if (hasOnlyMarks && options.positive !== undefined) return (cell) => (cell === '' ? 0 : (labels.get(cell) ?? null));
  if (hasOnlyMarks || (classes.has(null) && classes.has(1) && !classes.has(0))) {
    const [rest, mark] = hasOnlyMarks ? ['An empty label', cells[0]] : ['The label -1', '1'];
    warn(
      reading,
      null,
      `${rest} was read as unlabelled. If it means "no paraphrase", choose ${mark} as the positive label.`,
    );
  }
  return (cell) => (labels.has(cell) ? labels.get(cell) : null);
}

/** Beside a chosen positive label, -1 is the negative one only where there is no other. */
function againstPositive(positive: string, cells: string[]): (cell: string) => 0 | 1 | null {
  const keyOf = (cell: string): number | string => numberOf(cell) ?? cell.trim().toLowerCase();
  const others = new Set(cells.map(keyOf).filter((key) => key !== keyOf(positive)));
  const isPlusOrMinus = others.size === 1 && cells.some((cell) => keyOf(cell) === keyOf(positive));
  return (cell) => {
    if (keyOf(cell) === keyOf(positive)) return 1;
    return keyOf(cell) === -1 && !isPlusOrMinus ? null : 0;
  };
}

/** -1 marks an unscored pair, unless the scale has other negative values. */
function scoreReader(values: Counted): (cell: string) => number | null | undefined {
  const scores = new Map(values.map(([cell]) => [cell, numberOf(cell)]));
  const hasNegatives = [...scores.values()].some((score = 0) => score < 0 && score !== -1);
  return (cell) => {
    const score = scores.has(cell) ? scores.get(cell) : null;
    return score === -1 && !hasNegatives ? null : score;
  };
}
