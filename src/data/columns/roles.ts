import { InputError } from '../../base/errors';
import { ROLES, type Role } from '../read-options';
import { AmbiguityError, listOf, quote, type Reading, warn } from '../reading';
import { cellsOf, type Table } from '../tables/table';
import { evenSample, shareOf } from '../tally';
import { isBookkeepingName, LABEL_NAMES, normalName, SCORE_NAMES, SENTENCE_NAMES, SET_NAMES } from './names';
import { isProse, isValue, labelOf, numberOf, SAMPLE_ROWS } from './values';

export interface Column {
  index: number;
  name: string;
  /** Empty where the file has no header. */
  normal: string;
  /** A sample of its cells, in order. */
  cells: string[];
  /** The same without the empty ones. */
  filled: string[];
}

export interface Roles {
  first: Column;
  second: Column;
  label: Column | null;
  score: Column | null;
  set: Column | null;
}

/** Null is a role that the user gave to no column. */
type Chosen = Partial<Record<Role, Column | null>>;

/** The user's choice comes first, then the usual names, then the content. What is still open is asked, never guessed. */
export function assignRoles(table: Table, reading: Reading): Roles {
  const sample = evenSample(table.rows, SAMPLE_ROWS);
  const columns = table.columns.map((name, index): Column => {
    const cells = cellsOf(sample, index);
    return { index, name, normal: table.named ? normalName(name) : '', cells, filled: cells.filter(Boolean) };
  });
  const chosen = chosenColumns(columns, reading);
  const others = (...taken: (Column | null | undefined)[]): Column[] =>
    columns.filter((column) => ![...Object.values(chosen), ...taken].includes(column));
  const [first, second] = sentenceColumns(others(), chosen, reading);
  reading.layout.roles = { first: first.name, second: second.name };
  const set = chosen.set !== undefined ? chosen.set : setColumn(others(first, second), first);
  const { label, score } = answerColumns(others(first, second, set), chosen, reading);
  Object.assign(reading.layout.roles, {
    label: label?.name ?? null,
    score: score?.name ?? null,
    set: set?.name ?? null,
  });
  return { first, second, label, score, set };
}

function chosenColumns(columns: Column[], reading: Reading): Chosen {
  const chosen: Chosen = {};
  for (const role of ROLES) {
    const wanted = reading.options.columns?.[role];
    if (wanted === null) chosen[role] = null;
    if (typeof wanted !== 'string') continue;
    const column =
      columns.find(({ name }) => name === wanted) ??
      (/^\d+$/.test(wanted) ? columns[Number(wanted) - 1] : undefined) ??
      columns.find(({ name }) => normalName(name) === normalName(wanted));
    if (!column) throw ambiguity(`has no column ${quote(wanted)}.`, columns, reading);
    if (Object.values(chosen).includes(column)) {
      throw new InputError(`${reading.name}: the column ${quote(column.name)} is chosen twice. Give it one role.`);
    }
    chosen[role] = column;
  }
  return chosen;
}

function sentenceColumns(columns: Column[], chosen: Chosen, reading: Reading): [Column, Column] {
  if (chosen.first && chosen.second) return [chosen.first, chosen.second];
  const texts = columns.filter((column) => shareOf(column.filled, isValue) < 0.6 || isAmongSentences(column));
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
    if (columns.length < 2) throw new InputError(`${reading.name} ${message}`);
    throw ambiguity(message, columns, reading);
  }
  return [chosen.first ?? found[0], chosen.second ?? found[needed - 1]];
}

function isNumberedSentence(column: Column): boolean {
  return column.normal.length > 1 && SENTENCE_NAMES[0].some((pattern) => pattern.test(column.normal));
}

/** A column named `sentence1` is one even if all it holds is "yes" and "42". */
function isAmongSentences(column: Column): boolean {
  return column.normal.length > 4 && isNumberedSentence(column);
}

function likelySentences(texts: Column[], needed: number): Column[] {
  const filled = texts.filter((column) => column.filled.length > 0 && !isBookkeepingName(column.normal));
  const prose = filled.filter((column) => shareOf(column.filled, isProse) >= 0.4);
  return prose.length > 0 || filled.length !== needed ? prose : filled;
}

function named(columns: Column[], patterns: RegExp[]): Column[] {
  const matches = patterns.map((pattern) => columns.filter((column) => pattern.test(column.normal)));
  return matches.find((found) => found.length > 0) ?? [];
}

/** A column named `set` may well hold "train" and "test", so it counts only if each value goes with one reference. */
function setColumn(columns: Column[], first: Column): Column | null {
  const groupsByFirst = (column: Column): boolean => {
    const firstOf = new Map<string, string>();
    const rows = [...column.cells.entries()].filter(([row, set]) => set !== '' && first.cells[row] !== '');
    for (const [row, set] of rows) if (!firstOf.has(set)) firstOf.set(set, first.cells[row]);
    const repeats = rows.length - firstOf.size;
    const strays = rows.filter(([row, set]) => firstOf.get(set) !== first.cells[row]).length;
    return repeats > 0 ? strays <= repeats / 2 : column.normal !== '' && !isNumberedSentence(first);
  };
  const isNumbering = (column: Column): boolean =>
    column.normal === '' &&
    column.index < first.index &&
    columns.length > 1 &&
    isCounting([...new Set(column.filled)]) &&
    new Set(column.filled).size === new Set(first.filled).size &&
    new Set(first.filled).size < first.filled.length / 1.5;
  return [...named(columns, SET_NAMES), ...columns.filter(isNumbering)].find(groupsByFirst) ?? null;
}

function answerColumns(columns: Column[], chosen: Chosen, reading: Reading): Pick<Roles, 'label' | 'score'> {
  if (chosen.label || chosen.score) return { label: chosen.label ?? null, score: chosen.score ?? null };
  const only = (found: Column[]): Column | null => {
    if (found.length > 1)
      throw ambiguity('has several columns that could be its label or score, so choose one.', found, reading);
    return found[0] ?? null;
  };
  const score = chosen.score === null ? null : only(named(columns, SCORE_NAMES));
  const label = chosen.label === null ? null : only(named(columns, LABEL_NAMES));
  const isUsable =
    label && (!score || (label.filled.length > 0 && isBinary(label)) || reading.options.positive !== undefined);
  if (label || score || chosen.label === null) return { label: isUsable ? label : null, score };

  const open = columns.filter((column) => column.filled.length > 0 && !isBookkeepingName(column.normal));
  const numbering = open.filter((column) => column.index === 0 && open.length > 1 && isCounting(column.filled));
  const rest = open.filter((column) => !numbering.includes(column));
  const binary = only(rest.filter(isBinary));
  const graded = binary || chosen.score === null ? null : only(rest.filter(isGraded));
  const guess = binary ?? graded;
  if (guess?.normal)
    warn(reading, null, `The column ${quote(guess.name)} was read as the ${binary ? 'label' : 'score'}.`);
  if (!guess && reading.options.positive !== undefined) return { label: only(rest), score: null };
  if (!guess && rest.length > 0) {
    const names = listOf(rest.map((column) => column.name));
    warn(reading, null, `No label or score was found, so the pairs are unlabelled. The other columns are ${names}.`);
  }
  return { label: binary, score: graded };
}

function isBinary({ filled }: Column): boolean {
  const others = filled.filter((cell) => labelOf(cell) === undefined);
  const numbers = others.filter((cell) => numberOf(cell) !== undefined);
  return others.length <= filled.length / 3 && numbers.length <= filled.length / 10;
}

function isGraded({ filled, index }: Column): boolean {
  const isSmallNumber = (cell: string): boolean => Math.abs(numberOf(cell) ?? Number.POSITIVE_INFINITY) <= 100;
  return shareOf(filled, isSmallNumber) >= 2 / 3 && !(isCounting(filled) && (index === 0 || filled.length > 5));
}

/** Whole numbers that only rise, as row numbers do. */
function isCounting(cells: string[]): boolean {
  return (
    cells.length > 1 &&
    cells.every((cell, row) => /^\d+$/.test(cell) && (row === 0 || Number(cell) > Number(cells[row - 1])))
  );
}

function ambiguity(cause: string, columns: Column[], reading: Reading): AmbiguityError {
  return new AmbiguityError(
    `${reading.name} ${cause}`,
    'columns',
    columns.map((column) => column.name),
  );
}
