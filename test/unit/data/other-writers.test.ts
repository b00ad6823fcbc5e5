import { describe, expect, test } from 'vitest';
import { readSentences } from '../../../src/data/read-sentences';
import { delimited, jsonLines, read, records, tar, xlsx, zip } from './write-pairs';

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
const byColumn = (index) =>
  `{${HEADER.map((name, at) => `"${name}":{${ROWS.map((row, n) => `"${index[n]}":${JSON.stringify(row[at])}`)}}`)}}`;

test.each(
  Object.entries({
    "R's write.table": typed(withRowNames, ' ', backslashed('"')),
    "R's write.table with tabs": typed(withRowNames, '\t', backslashed('"')),
    "Spark's CSV": typed(GRID, ',', onlyWhere(/[",]/, backslashed('"'))),
    "pandas's QUOTE_NONE": typed(GRID, '\t', (cell) => cell.replaceAll('"', '\\"')),
    "Weka's CSV": typed(GRID, ',', onlyWhere(/ /, backslashed("'"))),
    'single quotes around all text': typed(GRID, ';', singleQuoted),
    'single quotes where needed': typed(GRID, ',', onlyWhere(/[',]/, singleQuoted)),
    'single spaces and quotes': delimited(GRID, ' '),
    'columns aligned by spaces': typed(GRID, '', (cell) => cell.padEnd(27)),
    'four spaces for each tab, and no header': typed(ROWS, '    '),
    'columns aligned by tabs': typed(GRID, '\t', (cell) => (cell.length < 16 ? `${cell}\t` : cell)),
    'a label column named Same': csv([['A', 'B', 'Same'], ...ROWS]),
    "fastText's labels": typed(
      ROWS.map(([a, b, label]) => [`__label__${label}`, a, b]),
      '\t',
    ),
    'a closing Ctrl-Z': `${csv(GRID)}\x1a`,
    "a shuffled data frame's JSON": byColumn(['7', '2', '9', '0']),
    "a data frame's JSON with named rows": byColumn(['a', 'b', 'c', 'd']),
    'records under ids that look like column names': JSON.stringify(
      Object.fromEntries(records(GRID).map((row, at) => [`s${at}`, row])),
    ),
    'labels in lists of one': jsonLines([HEADER, ...ROWS.map(([a, b, label]) => [a, b, [label]])]),
    'pairs with a list of options': jsonLines([[...HEADER, 'options'], ...ROWS.map((row) => [...row, ['no', 'yes']])]),
    'a whole corpus in one record': jsonLines([HEADER, HEADER.map((_, at) => ROWS.map((row) => row[at]))]).replace(
      /.+/,
      '[$&]',
    ),
    'a source, a label and a score beside a pair': csv([
      ['source', ...HEADER, 'score'],
      ...ROWS.map((row) => ['web', ...row, row[2]]),
    ]),
    'a zip with scripts and leftovers': zip({
      _SUCCESS: '',
      '~$a.xlsx': 'x',
      'load.py': 'x',
      'dataset_info.json': '{}',
      'notices.csv': csv(GRID),
    }),
    'a short Markdown rule': typed([HEADER, ['-', '-', '-'], ...ROWS], '|'),
  }),
)('reads %s without a warning', async (_, content) => {
  const dataset = await read(content);
  expect([rowsOf(dataset), dataset.warnings]).toEqual([ROWS, []]);
});

test("a shuffled data frame's index is no score", async () => {
  const text = csv([['', 'sentence1', 'sentence2'], ...ROWS.map(([a, b], at) => [[5, 3, 9, 1][at], a, b])]);
  expect(rowsOf(await read(text))).toEqual(ROWS.map(([a, b]) => [a, b, null]));
});

test('a comment with commas above a table is no row', async () => {
  const dataset = await read(`# made by me, in May, 2024\n${csv(ROWS)}`);
  expect([rowsOf(dataset), dataset.warnings]).toMatchObject([ROWS, [{ line: 1 }]]);
});

test('joined files may spell their header differently, but not reorder it', async () => {
  const joined = (header) => csv([...GRID.slice(0, 3), header, ...ROWS.slice(2)].map((row) => row.slice(0, 2)));
  expect((await read(joined(['Sentence1', 'Sentence2']))).pairs).toHaveLength(4);
  await expect(read(joined(['sentence2', 'sentence1']))).rejects.toThrow(/line 4: a second table/);
});

test('where only paraphrases are marked, empty cells get a warning, or are negative on request', async () => {
  const text = csv([HEADER, ...ROWS.map(([a, b, label]) => [a, b, label || ''])]);
  expect((await read(text)).warnings).toEqual([{ line: null, message: expect.stringContaining('An empty label') }]);
  expect(rowsOf(await read(text, { positive: '1' }))).toEqual(ROWS);
});

test('scores may be percentages', async () => {
  const text = csv([
    ['sentence1', 'sentence2', 'score'],
    ...ROWS.map(([a, b, label]) => [a, b, label ? '90%' : '5 %']),
  ]);
  expect((await read(text)).pairs.slice(0, 2)).toMatchObject([
    { score: 90, label: 1 },
    { score: 5, label: 0 },
  ]);
});

test.each([
  [/replaced a sentence here with "#NAME\?"/, csv([...GRID, ['#NAME?', 'It is shut.', 1]])],
  [/printed Python values/, csv([HEADER, ["b'It is shut.'", "b'It is closed.'", 1]])],
  [
    /"scores \(list\)"/,
    jsonLines([
      ['sentence1', 'sentence2', 'scores'],
      ['It is shut.', 'It is closed.', [4, 5, 3]],
    ]),
  ],
  [/Formulas without a stored value/, xlsx({ Pairs: [HEADER, ['It is shut.', 'It is closed.', '=TRUE()']] })],
])('warns of %s', async (warning, content) => {
  expect((await read(content)).warnings).toMatchObject([{ message: expect.stringMatching(warning) }]);
});

test("a tar's long paths tell its files apart", async () => {
  const folder = 'd'.repeat(100);
  const entry = (path, text) => [tar({ '././@LongLink': path }).with(156, 0x4c), tar({ [folder]: text })];
  const entries = [...entry(`${folder}/train.csv`, csv(GRID.slice(0, 2))), ...entry(`${folder}/test.csv`, csv(GRID))];
  const archive = Buffer.concat(entries.map((bytes) => bytes.subarray(0, -1024)));
  expect(rowsOf(await read(archive, { part: 'test.csv' }))).toEqual(ROWS);
});

test.each([
  [`4,'A horse''s head.',A head.\n`, ["A horse's head.", 'A head.', 4]],
  ['Wert Alt Neu\n4 "A b." "C d."\n1 "E f." "G h."\n3 "I j." "K l."\n', ['A b.', 'C d.', 4]],
  ['It fell to 1,200.    It fell,and so on.    1\n', ['It fell to 1,200.', 'It fell,and so on.', 1]],
  ['sentence1,sentence2,label\n"A, b.","C\nd, e.",1\n', ['A, b.', 'C\nd, e.', 1]],
  ['A b.,    C d.,    1\n', ['A b.', 'C d.', 1]],
  ['"A b." | "C d." | 1\nE f. | G h. | 0\n', ['"A b."', '"C d."', 1]],
])('%j starts with %j', async (text, row) => {
  expect(rowsOf(await read(text))[0]).toEqual(row);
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
  const lengthened = (sets) => sets.flatMap((set) => candidatesOf(set).map((candidate) => [set[0], ...candidate]));
  const LONG = lengthened(SETS);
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

  const WORDS = [
    ['big', 'large', 5, 'tiny', 1, 'tall', 3],
    ['fast', 'quick', 5, 'slow', 1, 'early', 2],
  ];
  test.each([
    'reference candidate score candidate score candidate score',
    'reference candidate score candidate.1 score.1 candidate.2 score.2',
    'reference candidate...2 score...3 candidate...4 score...5 candidate...6 score...7',
    'reference candidate score candidate_duplicated_0 score_duplicated_0 candidate_duplicated_1 score_duplicated_1',
    'reference candidate1 score candidate2 score candidate3 score',
    'sentence0 sentence1 score1 sentence2 score2 sentence3 score3',
  ])('as single words under %s', (header) => expectSets(csv([header.split(' '), ...WORDS]), lengthened(WORDS)));

  test('with merged cells under any name', () =>
    expectSets(
      csv([['metaphor', 'paraphrase', 'rating'], ...LONG.map((row, at) => (at % 3 ? row.with(0, '') : row))]),
    ));

  const listsOf = (set) => [set[0], ...[0, 1].map((at) => candidatesOf(set).map((scored) => scored[at]))];
  const nested = SETS.map(listsOf);
  const columns = ['reference', 'candidates', 'scores'];
  test.each(
    Object.entries({
      "a data frame's split JSON": JSON.stringify({ columns, data: nested }),
      'JSON by column': JSON.stringify(
        Object.fromEntries(columns.map((name, at) => [name, nested.map((set) => set[at])])),
      ),
      "MS MARCO's passages": jsonLines([
        ['query', 'answers', 'passages'],
        ...nested.map(([query, text, score]) => [query, ['An answer.'], { score, passage_text: text }]),
      ]),
      "TREC-QA's lists of records": [LONG.slice(0, 3), LONG.slice(3)]
        .map((rows) =>
          JSON.stringify(rows.map(([question, document, score]) => ({ question, document, score, answers: [] }))),
        )
        .join('\n'),
    }),
  )('as %s', (_, text) => expectSets(text));

  test('as lists of positives and negatives', async () => {
    const text = jsonLines([
      ['query', 'positive', 'negative'],
      ['A b.', ['C d.'], ['E f.', 'G h.']],
    ]);
    expect(rowsOf(await read(text))).toEqual([
      ['A b.', 'C d.', 1],
      ['A b.', 'E f.', 0],
      ['A b.', 'G h.', 0],
    ]);
  });

  const sheet = SETS.flatMap((set) => [[set[0], null], ...candidatesOf(set)]);
  test('as blocks in a workbook', () => expectSets(xlsx({ Sets: sheet })));
  test('as blocks without gaps, under two titles', () =>
    expectSets(`Spring round\nSecond draft\n\n${typed(sheet, '\t').replaceAll('\t\n', '\n')}`));
  test('a candidate without a score does not open a set in a sheet with gaps', async () => {
    const { pairs, warnings } = await read(csv(sheet.with(2, [sheet[2][0], null]).toSpliced(4, 0, [null, null])));
    expect([pairs.map((pair) => pair.set).join(''), warnings]).toMatchObject(['11222', [{ line: 3 }]]);
  });
  test('as blocks in CSV', () => expectSets(csv(sheet)));
});
