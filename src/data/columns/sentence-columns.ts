import { InputError } from '../../base/errors';
import type { Reading } from '../reading';
import { shareOf } from '../tally';
import { ambiguity, type Chosen, type Column } from './column';
import { isBookkeepingName, SENTENCE_NAMES } from './names';
import { isProse, isValue } from './values';

export function sentenceColumns(columns: Column[], chosen: Chosen, reading: Reading): [Column, Column] {
  if (chosen.first && chosen.second) return [chosen.first, chosen.second];
  const texts = textColumns(columns);
  for (const patterns of SENTENCE_NAMES) {
    const [firsts, seconds] = [chosen.first, chosen.second].map((given, side) =>
      given ? [given] : texts.filter((column) => patterns[side].test(column.normal)),
    );
    if (firsts.length === 1 && seconds.length === 1) return [firsts[0], seconds[0]];
    if (firsts.length > 0 && seconds.length > 0) {
      throw ambiguity(
        'has several columns that could be its sentences, so choose two.',
        [...firsts, ...seconds],
        reading,
      );
    }
  }
  const given = chosen.first ?? chosen.second;
  const needed = given ? 1 : 2;
  const found = likelySentences(texts, needed);
  if (found.length > needed)
    throw ambiguity('has more than two columns of text, so choose its sentences.', found, reading);
  const lacksPartner = !given && found.filter(isNumberedSentence).length === 1;
  if (found.length < needed || lacksPartner) {
    const message = 'holds no sentence pairs that can be told by name or content: a pair needs two columns of text.';
    if (columns.length < 2)
      throw new InputError(
        `${reading.name} ${message} If a spreadsheet has each row in one cell, use Text to Columns.`,
      );
    throw ambiguity(message, columns, reading);
  }
  return [chosen.first ?? found[0], chosen.second ?? found[needed - 1]];
}

export function isNumberedSentence(column: Column): boolean {
  return column.normal.length > 1 && SENTENCE_NAMES[0].some((pattern) => pattern.test(column.normal));
}

/** `sentence1` is text even if all it holds is "yes" and "42". So is `s1`, unless other columns hold the sentences. */
function textColumns(columns: Column[]): Column[] {
  const worded = columns.filter((column) => shareOf(column.filled, isValue) < 0.6);
  const isNamedAsText = (column: Column): boolean =>
    isNumberedSentence(column) && (column.normal.length > 4 || worded.length < 2);
  return columns.filter((column) => worded.includes(column) || isNamedAsText(column));
}

function likelySentences(texts: Column[], needed: number): Column[] {
  const filled = texts.filter((column) => column.filled.length > 0 && !isBookkeepingName(column.normal));
  const prose = filled.filter((column) => shareOf(column.filled, isProse) >= 0.4);
  if (prose.length >= needed) return prose;
  const partlyProse = filled.filter((column) => column.filled.some(isProse));
  if (partlyProse.length === needed) return partlyProse;
  return prose.length > 0 || filled.length !== needed ? prose : filled;
}
