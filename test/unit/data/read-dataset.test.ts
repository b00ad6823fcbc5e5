import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../../src/data/limits';
import { readSentences } from '../../../src/data/read-sentences';
import { delimited, jsonLines, parquet, read, records, tar, xlsx, zip } from './write-pairs';

const ROWS = [
  ['The café is shut.', 'The café has closed.', 1],
  ['Rain fell, so we left.', 'We left the "dry" tent.', 0],
  ['The kite rose.', 'The kite went up.', 1],
  ['A dog barked.', 'A cat slept.', 0],
];
const HEADER = ['sentence1', 'sentence2', 'label'];
const GRID = [HEADER, ...ROWS];
const PAIRS = ROWS.map(([first, second, label]) => ({ first, second, label, score: null, set: null }));
const CSV = delimited(GRID, ',');
const csv = (grid) => delimited(grid, ',');
const withAnswers = (name, values) =>
  csv([
    ['sentence1', 'sentence2', name],
    ...values.map((value, row) => [`First of ${row}.`, `Second of ${row}.`, value]),
  ]);
const labelsOf = async (text, options) => (await read(text, options)).pairs.map((pair) => pair.label);
const byColumn = (wrap) =>
  JSON.stringify(Object.fromEntries(HEADER.map((name, at) => [name, wrap(ROWS.map((row) => row[at]))])));

test.each(
  Object.entries({
    pipes: delimited(GRID, '|'),
    'a Markdown table': [HEADER, ['---', ':---', '---:'], ...ROWS].map((row) => `| ${row.join(' | ')} |\n`).join(''),
    'triple pipes': ROWS.map((row) => row.join(' ||| ')).join('\n'),
    'a code fence': `\`\`\`csv\n${CSV}\`\`\`\n`,
    "Excel's sep line": `sep=;\n${delimited(GRID, ';')}`,
    'doubled carriage returns': delimited(GRID, ',', { end: '\r\r\n' }),
    'spaces after commas': delimited(GRID, ', ', { quoteAll: true }),
    'all tabs quoted': delimited(GRID, '\t', { quoteAll: true }),
    'reversed columns in capitals': csv([
      ['LABEL', 'Sentence 2', 'Sentence 1'],
      ...ROWS.map((row) => row.toReversed()),
    ]),
    'a header in another language': csv([['Satz A', 'Satz B', 'Urteil'], ...ROWS]),
    "pandas's index": csv([['', ...HEADER], ...ROWS.map((row, index) => [index, ...row])]),
    "pandas's numbered columns": csv([[0, 1, 2], ...ROWS]),
    "R's row names": delimited([HEADER, ...ROWS.map((row, index) => [index + 1, ...row])], '\t', { quoteAll: true }),
    'row numbers and no header': csv(ROWS.map((row, index) => [index, ...row])),
    'a title and no header': `Spring round\n\n${csv(ROWS)}`,
    'two files joined': `${csv(GRID.slice(0, 3))}\ufeff${csv([HEADER, ...ROWS.slice(2)])}`,
    'a set column that names the split': csv([[...HEADER, 'set'], ...ROWS.map((row) => [...row, 'train'])]),
    'a label column named paraphrase': csv([['source', 'target', 'paraphrase'], ...ROWS]),
    'UTF-16 without a mark': Buffer.from(CSV, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16(),
    JSON: JSON.stringify(records(GRID), null, 2),
    'JSON with a comment and a trailing comma': `// https://example.org\n${JSON.stringify(records(GRID)).slice(0, -1)},\n]`,
    'JSON lists': JSON.stringify(GRID),
    'JSON Lines of lists': ROWS.map((row) => JSON.stringify(row)).join('\n'),
    'wrapped JSON': JSON.stringify({ version: 2, data: records(GRID) }),
    'JSON by column': byColumn((values) => values),
    "pandas's default JSON": byColumn((values) => ({ ...values })),
    "pandas's split JSON": JSON.stringify({ columns: HEADER, index: [0, 1, 2, 3], data: ROWS }),
    "pandas's index JSON": JSON.stringify({ ...records(GRID) }),
    "Hugging Face's rows": JSON.stringify({
      features: [{ name: 'label' }],
      rows: records(GRID).map((row, row_idx) => ({ row_idx, row, truncated_cells: [] })),
    }),
    'sentences as a list': JSON.stringify(
      ROWS.map(([a, b, label]) => ({ questions: { id: [1, 2], text: [a, b] }, is_duplicate: label === 1 })),
    ),
    Parquet: parquet(GRID),
    'xlsx after a sheet of notes': xlsx({
      Notes: [['Read me']],
      Pairs: [['Title'], [], ...GRID.map((row) => [null, ...row])],
    }),
    gzip: gzipSync(jsonLines(GRID)),
    'zip with clutter': zip({ '__MACOSX/._a.csv': 'x', 'README.md': 'Hello', 'd/a.csv': CSV }),
    'stored zip': zip({ 'a.csv': CSV }, 0),
    'tar.gz': gzipSync(tar({ 'd/LICENSE': 'Free', 'd/a.csv': CSV })),
  }),
)('reads %s', async (_, content) => {
  expect((await read(content)).pairs).toEqual(PAIRS);
});

describe('a row that cannot be used is skipped by its line', () => {
  test.each([
    ['One, two.,Three four.,1', /expected 3 cells but found 4/],
    ['One two.,Three four.', /expected 3 cells but found 2/],
    ['"One two.,Three four.,1', /quote/],
    ['\u200b,Three four.,1', /first sentence is empty/],
    ['One two.,Three four.,maybe', /"maybe" is not a label/],
    ['One two.,Three four.,2', /"2" is not a label/],
    [`One two.,${'a '.repeat(513)},1`, /513 tokens/],
    [`One two.,${'\ufdfa '.repeat(129)},1`, /516 tokens/],
  ])('%#', async (row, reason) => {
    const { pairs, warnings } = await read(`${csv(GRID.slice(0, 2))}\n${row}\n${csv(ROWS.slice(1))}`);
    expect(pairs).toEqual(PAIRS);
    expect(warnings).toEqual([{ line: 4, message: expect.stringMatching(reason) }]);
  });

  test('when its comma pushes a sentence into a column that is otherwise empty', async () => {
    const grid = [['label', 'sentence1', 'sentence2', 'remarks'], ...ROWS.map(([a, b, label]) => [label, a, b, ''])];
    expect(await read(`${csv(grid)}1,One, two.,Three four.,\n`)).toMatchObject({
      pairs: PAIRS,
      warnings: [{ line: 6 }],
    });
  });

  test('in JSON and JSON Lines too', async () => {
    const indented = JSON.stringify([...records(GRID), { sentence1: 'Alone.' }], null, 1);
    expect((await read(indented)).warnings).toMatchObject([{ line: 22 }]);
    expect((await read(jsonLines(GRID).slice(0, -9))).warnings).toMatchObject([{ line: 4 }]);
  });

  test('but a sentence of 512 tokens is kept whole', async () => {
    const long = 'a '.repeat(512).trim();
    expect((await read(`${CSV}${long},Short one.,1`)).pairs[4].first).toBe(long);
  });
});

test('a line that ends in #3 does not make a table into ranking blocks', async () => {
  expect((await read(csv([HEADER, ['We are #3\nnow.', 'We are third.', 1]]))).format).toBe('csv');
});

test('a file that stops inside its last sentence gets a warning, and one that only lacks a line end does not', async () => {
  const text = csv(ROWS.map(([first, second, label]) => [label, first, second]));
  expect((await read(text.slice(0, -4))).warnings).toEqual([
    { line: 4, message: expect.stringContaining('cut short') },
  ]);
  expect((await read(text.slice(0, -1))).warnings).toEqual([]);
});

describe('quotes', () => {
  test('that open on one line and close on another swallow no row', async () => {
    const text = 'sentence1\tsentence2\tlabel\n"We sail\tThey sail\t1\nA b\tC d\t0\nat dawn"\tE f\t1\n';
    expect((await read(text)).pairs.map((pair) => pair.first)).toEqual(['"We sail', 'A b', 'at dawn"']);
  });

  test('nor do they when they close in another column', async () => {
    const text = 'label\tsentence1\tsentence2\n1\t"We sail\tThey sail\n0\tA b\tat dawn"\n';
    expect((await read(text)).pairs.map((pair) => pair.second)).toEqual(['They sail', 'at dawn"']);
  });

  test('around one cell between tabs are kept with a warning, unless the user says otherwise', async () => {
    const text = '"It is shut."\tIt is closed.\t1\nIt rains.\tIt is dry.\t0\n';
    expect(await read(text)).toMatchObject({ pairs: [{ first: '"It is shut."' }, {}], warnings: [{ line: null }] });
    expect((await read(text, { quotes: 'quoting' })).pairs[0].first).toBe('It is shut.');
  });
});

describe('labels and scores', () => {
  test('words', async () => {
    const words = ['Paraphrase', 'not_paraphrase', 'non-duplicate', 'equivalent', 'Y', '-1', 'n/a'];
    expect(await labelsOf(withAnswers('label', words))).toEqual([1, 0, 0, 1, 1, null, null]);
  });

  test.each([[['entailment', 'neutral', 'contradiction', 'neutral']], [['0', '1', '2', '2']], [['1', '2', '2', '2']]])(
    'the classes %j are asked about',
    async (values) => {
      const text = withAnswers('label', values);
      await expect(read(text)).rejects.toMatchObject({
        option: 'positive',
        candidates: expect.arrayContaining(values),
      });
      expect(await labelsOf(text, { positive: values[0] })).toEqual([1, 0, 0, 0]);
    },
  );

  test('and so are 1 and 2 in a column that is not named as a score', async () => {
    const rows = ROWS.map(([first, second, label]) => [first, second, label + 1]);
    await expect(read(csv(rows))).rejects.toMatchObject({ option: 'positive' });
    expect((await read(csv(rows), { positive: '2' })).pairs).toEqual(PAIRS);
  });

  test('-1 beside 1 is unlabelled, with a warning, or negative on request', async () => {
    const text = withAnswers('label', [1, -1]);
    expect(await read(text)).toMatchObject({ pairs: [{ label: 1 }, { label: null }], warnings: [{ line: null }] });
    expect(await labelsOf(text, { positive: '1' })).toEqual([1, 0]);
  });

  test.each([
    [[0.2, 0.9], 0.5],
    [[1, 2], 1],
    [[0, 4.5], 3],
    [[1, 5], 3],
    [[1, 7], 4],
    [[0, 10], 5],
    [[12, 88], 50],
  ])('the scores %j get the threshold %d', async (scores, threshold) => {
    expect(await read(withAnswers('score', scores))).toMatchObject({ threshold, pairs: [{ label: 0 }, { label: 1 }] });
  });

  test('a threshold can be chosen, and a score on it is negative', async () => {
    expect(await labelsOf(withAnswers('score', [4, 4.1, -1]), { threshold: 4 })).toEqual([0, 1, null]);
  });

  test('one mistyped score does not change the scale', async () => {
    const { threshold, warnings } = await read(
      withAnswers('score', [45, ...Array.from({ length: 200 }, (_, at) => at % 6)]),
    );
    expect([threshold, warnings[0].message]).toEqual([3, expect.stringContaining('45')]);
  });

  test("a workbook's error cell is named", async () => {
    const { warnings } = await read(xlsx({ Pairs: [...GRID, ['One two.', 'Three four.', '#DIV/0!']] }));
    expect(warnings).toEqual([{ line: 6, message: expect.stringContaining('#DIV/0!') }]);
  });

  test('float32 scores under the name label', async () => {
    const grid = [HEADER, ['One two.', 'Three four.', 3.8], ['Five six.', 'Seven eight.', 0.4]];
    expect((await read(parquet(grid, { label: 'FLOAT' }))).pairs).toMatchObject([
      { score: 3.8, label: 1 },
      { score: 0.4, label: 0 },
    ]);
  });
});

describe('ranking sets', () => {
  const SETS = [
    ['It is a maze.', 'It is confusing.', 5, 'It has hedges.', 2],
    ['We are #1', 'We lead.', 3, 'We lost.', 1],
  ];
  const long = SETS.flatMap(([first, ...rest], set) => [0, 2].map((at) => [set + 1, first, rest[at], rest[at + 1]]));
  const expected = long.map(([set, first, second, score]) => ({
    first,
    second,
    score,
    label: +(score > 2),
    set: `${set}`,
  }));
  const blocks = (write, gap = '\n\n') => SETS.map((set) => write(...set)).join(gap);

  test.each(
    Object.entries({
      'indented blocks': blocks((first, a, x, b, y) => `${first}\n ${a}#${x}\n ${b} # ${y}`),
      'numbered blocks without gaps': blocks(
        (first, a, x, b, y) => `Reference: ${first}\n1. ${a} (score: ${x})\n2. ${b} (score: ${y})`,
        '\n',
      ),
      'a long table without a header': csv(long),
      'a long table without a set column': csv([
        ['reference', 'candidate', 'rating'],
        ...long.map((row) => row.slice(1)),
      ]),
      'merged cells': csv([
        ['set', 'reference', 'candidate', 'score'],
        ...long.map((row, at) => (at % 2 ? ['', '', ...row.slice(2)] : row)),
      ]),
      'a wide table without a header': csv(SETS),
      'a wide table with repeated names': csv([['reference', 'candidate', 'score', 'candidate', 'score'], ...SETS]),
      'a wide table with its scores last': csv([
        ['Reference', 'Candidate A', 'Candidate B', 'Score A', 'Score B'],
        ...SETS.map(([first, a, x, b, y]) => [first, a, b, x, y]),
      ]),
      'set names written in two ways': csv([
        ['set', 'reference', 'candidate', 'score'],
        ['1.0', ...long[0].slice(1)],
        ...long.slice(1),
      ]),
      'parallel lists': JSON.stringify(
        SETS.map(([reference, a, x, b, y]) => ({ reference, candidates: [a, b], scores: [x, y] })),
      ),
      'nested lists': JSON.stringify({
        sets: SETS.map(([query, a, x, b, y]) => ({
          query,
          candidates: [
            [a, x],
            [b, y],
          ],
        })),
      }),
    }),
  )('%s', async (_, text) => {
    expect((await read(text)).pairs).toEqual(expected);
  });

  test('one set may be a whole JSON file', async () => {
    const text = JSON.stringify({
      source: 'It is a maze.',
      paraphrases: [{ sentence: 'It is confusing.', rating: 5 }],
    });
    expect((await read(text)).pairs).toEqual([expected[0]]);
  });

  test('a dash that is no bullet stays', async () => {
    expect((await read('A b.\n– No, she said.#4\nG h.#1\nI j.#2\n')).pairs[0].second).toBe('– No, she said.');
  });

  test('can be turned off', async () => {
    expect((await read(csv(long), { sets: false })).pairs.map((pair) => pair.set)).toEqual([null, null, null, null]);
  });

  test('a candidate without a score does not become a reference', async () => {
    const { pairs, warnings } = await read('A b.\nC d.#4\nE f.\nG h.#1\n\nI j.\nK l.#2\n');
    expect(pairs.map((pair) => pair.first)).toEqual(['A b.', 'A b.', 'I j.']);
    expect(warnings).toMatchObject([{ line: 3 }]);
  });
});

describe('what is ambiguous is asked about', () => {
  test('three columns of text', async () => {
    const text = csv([
      ['old', 'new', 'newer', 'label'],
      ...ROWS.map(([a, b, label]) => [a, 'Other words here.', b, label]),
    ]);
    await expect(read(text)).rejects.toMatchObject({ option: 'columns', candidates: ['old', 'new', 'newer'] });
    expect((await read(text, { columns: { first: '1', second: 'Newer' } })).pairs).toEqual(PAIRS);
  });

  test('two raters', async () => {
    const text = csv([['sentence1', 'sentence2', 'ann', 'bob'], ...ROWS.map((row) => [...row, 1])]);
    await expect(read(text)).rejects.toMatchObject({ candidates: ['ann', 'bob'] });
    expect((await read(text, { columns: { label: 'ann' } })).pairs).toEqual(PAIRS);
  });

  test.each([
    [zip({ 'train.csv': csv(GRID.slice(0, 2)), 'test.csv': CSV }), 'test.csv'],
    [xlsx({ train: GRID.slice(0, 2), test: GRID }), 'test'],
    [JSON.stringify({ train: records(GRID.slice(0, 2)), test: records(GRID) }), 'test'],
  ])('several parts, %#', async (content, part) => {
    await expect(read(content)).rejects.toMatchObject({ option: 'part', candidates: expect.arrayContaining([part]) });
    expect((await read(content, { part })).pairs).toEqual(PAIRS);
  });

  test('a legacy encoding of another script', async () => {
    const bytes = Buffer.from(
      '\xcf\xf0\xe8\xe2\xe5\xf2 \xec\xe8\xf0\t\xc4\xee\xe1\xf0\xfb\xe9 \xe4\xe5\xed\xfc\t1\n',
      'latin1',
    );
    await expect(read(bytes)).rejects.toMatchObject({ option: 'encoding' });
    expect((await read(bytes, { encoding: 'windows-1251' })).pairs[0].first).toBe('Привет мир');
  });
});

describe('refusals name their cause', () => {
  const flipped = (bytes, at) => Uint8Array.from(bytes, (byte, index) => (index === at ? byte ^ 1 : byte));

  test.each([
    [/no rows/, 'sentence1,sentence2,label\n'],
    [/two columns of text/, csv([['sentence', 'label'], ...ROWS.map((row) => row.slice(1))])],
    [/binary/, Uint8Array.from({ length: 999 }, (_, index) => index * 37)],
    [/Git LFS/, 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n'],
    [/error message/, '404: Not Found'],
    [/web page/, gzipSync('\n<html><body>Sign in</body></html>')],
    [/\.xls/, Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    [/office document/, zip({ 'word/document.xml': '<w/>' })],
    [/unfinished download/, CSV + '\0'.repeat(4096)],
    [/incomplete gzip/, gzipSync(CSV).subarray(0, -12)],
    [/incomplete zip/, zip({ 'a.csv': CSV }).subarray(0, -30)],
    [/incomplete zip/, flipped(zip({ 'a.csv': CSV }, 0), 70)],
    [/incomplete Parquet/, parquet(GRID).subarray(0, -40)],
    [/not valid JSON/, JSON.stringify(records(GRID)).slice(0, -9)],
  ])('%s', async (cause, content) => {
    await expect(read(content)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) });
  });

  test('the limits', { timeout: 60_000 }, async () => {
    await expect(read(new Uint8Array(MAX_FILE_BYTES + 1))).rejects.toThrow(/limit is 500 MB/);
    const megabytes = gzipSync(Buffer.alloc(10_000_000, 'a'));
    await expect(read(Buffer.concat(Array(51).fill(megabytes)))).rejects.toThrow(/limit is 500 MB/);
    await expect(read('a b\tc d\n'.repeat(1_000_001))).rejects.toThrow(/limit is 1,000,000 pairs/);
    await expect(read(`${'a b,'.repeat(2000)}\n`.repeat(2))).rejects.toThrow(/1,000 columns/);
  });
});

test('one damaged byte does not turn UTF-8 into another encoding', async () => {
  const bytes = Buffer.concat([Buffer.from(CSV), Buffer.from('Bad \xff byte.,Good one.,1\n', 'latin1')]);
  expect(await read(bytes)).toMatchObject({ pairs: [...PAIRS, {}], warnings: [{ line: 6 }] });
});

describe('text for pretraining', () => {
  const sentencesOf = async (text) => (await readSentences(Buffer.from(text), 'file')).sentences;

  test('keeps its commas', async () => {
    const lines = ['Well, it rained.', 'So we left, sadly enough.', 'Then, it stopped.'];
    expect(await sentencesOf(lines.join('\r\n'))).toEqual(lines);
  });

  test('may be a pair file', async () => {
    expect(await sentencesOf(CSV)).toEqual(ROWS.flatMap((row) => row.slice(0, 2)));
  });
});
