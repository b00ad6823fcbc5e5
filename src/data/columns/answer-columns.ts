import { listOf, quote, type Reading, warn } from '../reading';
import { shareOf } from '../tally';
import { ambiguity, type Chosen, type Column, isCounting, named } from './column';
import { isBookkeepingName, LABEL_NAMES, SCORE_NAMES } from './names';
import { labelOf, meansNoValue, numberOf } from './values';

interface AnswerColumns {
  label: Column | null;
  score: Column | null;
}

export function answerColumns(columns: Column[], chosen: Chosen, reading: Reading): AnswerColumns {
  if (chosen.label || chosen.score) return { label: chosen.label ?? null, score: chosen.score ?? null };
  const score = chosen.score === null ? null : atMostOne(named(columns, SCORE_NAMES), reading);
  const label = chosen.label === null ? null : atMostOne(named(columns, LABEL_NAMES), reading);
  // Hugging Face's SICK has three entailment classes under `label`, beside its score.
  const isOtherTask = label && score && reading.options.positive === undefined && !isBinary(label);
  if (label || score || chosen.label === null) return { label: isOtherTask ? null : label, score };
  return byContent(columns, chosen.score !== null, reading);
}

function byContent(columns: Column[], mayBeScore: boolean, reading: Reading): AnswerColumns {
  const filled = columns.filter((column) => column.filled.length > 0 && !isBookkeepingName(column.normal));
  const open = filled.filter((column) => !isRowIndex(column, filled.length > 1));
  const label = atMostOne(open.filter(isBinary), reading);
  const score = label || !mayBeScore ? null : atMostOne(open.filter(isGraded), reading);
  // Nothing says that a column of 1 and 2 is graded, or which of them is the paraphrase.
  if (score?.filled.every((cell) => /^[012]$/.test(cell))) return { label: score, score: null };
  const found = label ?? score;
  if (found?.normal) {
    warn(reading, null, `The column ${quote(found.name)} was read as the ${label ? 'label' : 'score'}.`);
  } else if (!found && reading.options.positive !== undefined) {
    return { label: atMostOne(open, reading), score: null };
  } else if (!found && open.length > 0) {
    const names = listOf(open.map((column) => column.name));
    warn(reading, null, `No label or score was found, so the pairs are unlabelled. The other columns are ${names}.`);
  }
  return { label, score };
}

/** A data frame writes its index first and without a heading. After a shuffle, its numbers no longer rise. */
function isRowIndex({ index, normal, filled }: Column, hasRival: boolean): boolean {
  const areDistinct = filled.length > 2 && new Set(filled).size === filled.length;
  const isUnheaded = normal === 'column1' && areDistinct && filled.every((cell) => /^\d+$/.test(cell));
  return index === 0 && (isUnheaded || (hasRival && isCounting(filled)));
}

function atMostOne(found: Column[], reading: Reading): Column | null {
  if (found.length <= 1) return found[0] ?? null;
  throw ambiguity('has several columns that could be its label or score, so choose one.', found, reading);
}

function isBinary(column: Column): boolean {
  const filled = column.filled.filter((cell) => !meansNoValue(cell));
  const others = filled.filter((cell) => labelOf(cell) === undefined);
  const numbers = others.filter((cell) => numberOf(cell) !== undefined);
  return filled.length > 0 && others.length <= filled.length / 3 && numbers.length <= filled.length / 10;
}

function isGraded({ filled, index }: Column): boolean {
  const isSmallNumber = (cell: string): boolean => Math.abs(numberOf(cell) ?? Number.POSITIVE_INFINITY) <= 100;
  return shareOf(filled, isSmallNumber) >= 2 / 3 && !(isCounting(filled) && (index === 0 || filled.length > 5));
}
