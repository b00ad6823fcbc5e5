import { describe, expect, test } from 'vitest';
import { readSentences } from '../../../src/data/read-sentences';
import { delimited, read, xlsx } from './write-pairs';

const HEADER = ['sentence1', 'sentence2', 'label'];
const ROWS = [
  ["It's the boys' kite.", 'The kite is theirs.', 1],
  ['Rain fell, so we left.', 'We left the "dry" tent.', 0],
  ['"Stop," she said.', 'She said to stop.', 1],
  ['A dog barked.', 'A cat slept.', 0],
];
const GRID = [HEADER, ...ROWS];
const csv = (grid) => delimited(grid, ',');
const typed = (grid, separator, write = String) =>
  grid.map((row) => `${row.map((cell) => (typeof cell === 'string' ? write(cell) : cell)).join(separator)}\n`).join('');
const rowsOf = ({ pairs }) => pairs.map(({ first, second, label, score }) => [first, second, score ?? label]);

const backslashed = (mark) => (cell) => mark + cell.replaceAll(mark, `\\${mark}`) + mark;
const singleQuoted = (cell) => `'${cell.replaceAll("'", "''")}'`;
const onlyWhere = (pattern, write) => (cell) => (pattern.test(cell) ? write(cell) : cell);
const withRowNames = [HEADER, ...ROWS.map((row, index) => [`${index + 1}`, ...row])];

test.each(
  Object.entries({
    "R's write.table": typed(withRowNames, ' ', backslashed('"')),
    "R's write.table with tabs": typed(withRowNames, '\t', backslashed('"')),
    "Spark's CSV": typed(GRID, ',', onlyWhere(/[",]/, backslashed('"'))),
    "Weka's CSV": typed(GRID, ',', onlyWhere(/ /, backslashed("'"))),
    'single quotes around all text': typed(GRID, ';', singleQuoted),
    'single quotes where needed': typed(GRID, ',', onlyWhere(/[',]/, singleQuoted)),
    'single spaces and quotes': delimited(GRID, ' '),
    'columns aligned by spaces': typed(GRID, '', (cell) => cell.padEnd(27)),
    'four spaces for each tab, and no header': typed(ROWS, '    '),
    'columns aligned by tabs': typed(GRID, '\t', (cell) => (cell.length < 16 ? `${cell}\t` : cell)),
    'a short Markdown rule': typed([HEADER, ['-', '-', '-'], ...ROWS], '|'),
  }),
)('reads %s without a warning', async (_, content) => {
  const dataset = await read(content);
  expect([rowsOf(dataset), dataset.warnings]).toEqual([ROWS, []]);
});

test('speech in single quotes and a backslash before a closing quote are kept', async () => {
  const rows = [...ROWS, ["'It is shut.'", 'Well, open C:\\', 1], ['Type \\"a\\" here.', "'Go on'", 0]];
  expect(rowsOf(await read(csv([HEADER, ...rows])))).toEqual(rows);
});

test('running text with double spaces or numbered lines is no table', async () => {
  for (const lines of [
    ['It rained.  We left.', 'It was late.  We slept.'],
    ['The first part', '1 It rained.', '2 We left.', '3 It was late.', '4 We slept.'],
  ]) {
    expect((await readSentences(Buffer.from(lines.join('\n')), 'file')).sentences).toEqual(lines);
    await expect(read(lines.join('\n'))).rejects.toThrow(/no sentence pairs/);
  }
});

describe('ranking sets', () => {
  const SETS = [
    ['It is a maze.', 'It is confusing.', 5, 'It has hedges, too.', 2, 'It is hard.', 3],
    ['Time is money.', 'Time is valuable.', 4, 'Clocks are dear.', 1, '2 hours cost a lot.', 2],
  ];
  const candidatesOf = (set) => [1, 3, 5].map((at) => set.slice(at, at + 2));
  const LONG = SETS.flatMap((set) => candidatesOf(set).map((candidate) => [set[0], ...candidate]));
  const expectSets = async (content, rows = LONG) => {
    const dataset = await read(content);
    expect(rowsOf(dataset)).toEqual(rows);
    expect(dataset.pairs.map((pair) => pair.set).join('')).toBe('111222');
  };

  test.each([
    ['TEXT', 'SCORE\tTEXT'],
    ['TEXT', 'SCORE TEXT'],
    ['Reference: TEXT', '[SCORE] TEXT'],
    ['TEXT', '- Score SCORE: TEXT'],
    ['TEXT', 'TEXT SCORE'],
    ['Reference: TEXT', 'TEXT - SCORE'],
    ['Original: TEXT', '(PLACE) TEXT #SCORE'],
    ['PLACE. TEXT', 'Cand PLACE: TEXT Score: SCORE'],
    ['Set PLACE: TEXT', '+ TEXT (SCORE)'],
    ['**Reference:** TEXT', '- TEXT **Score: SCORE**'],
  ])('as blocks of %j and %j', (reference, candidate) => {
    const fill = (form, place, text, score) =>
      `${form
        .replace('PLACE', place + 1)
        .replace('SCORE', score)
        .replace('TEXT', text)}\n`;
    const block = (set, place) => [
      fill(reference, place, set[0]),
      ...candidatesOf(set).map((scored, at) => fill(candidate, at, ...scored)),
    ];
    return expectSets(SETS.map((set, place) => block(set, place).join('')).join('\n'));
  });

  const sheet = SETS.flatMap((set) => [[set[0], null], ...candidatesOf(set)]);
  test('as blocks in a workbook', () => expectSets(xlsx({ Sets: sheet })));
  test('as blocks in CSV', () => expectSets(csv(sheet)));
});
