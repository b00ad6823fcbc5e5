import { expect, test } from 'vitest';
import { readDataset } from '../../../src/data/read-dataset';
import { read as readVectors } from './vectors/vector-files';

const bytesOf = (text) => new TextEncoder().encode(text);
const read = (text) => readDataset(bytesOf(text), 'file');
const rowsOf = ({ pairs }) => pairs.map(({ first, second, label, score }) => `${first}|${second}|${score ?? label}`);
const MSRP = 'Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n';
const PAIR = '{"sentence1":"A b.","sentence2":"C d.","label":1}';

test.each([
  ['a tab before the score', 'A b.\nC d.\t5\nE f.\t1\n'],
  ['scores in brackets', 'A b.\n- C d. (5)\n- E f. [1]\n'],
  ['scores out of five', 'Reference: A b.\n1. C d. Score: 5/5\n2. E f. Score 1 / 5\n'],
  ['scores on their own lines', 'Reference: A b.\nCandidate: C d.\nScore: 5\nCandidate: E f.\nScore: 1\n'],
  ['numbered candidates', 'Reference: A b.\nCandidate 1: C d. - Score: 5\nCandidate 2: E f., score = 1\n'],
  ['bullets without a space', 'Ref. sent: A b.\n-C d. Score: 5\n-E f. Score: 1\n'],
  ['candidates that lack their score', 'A b.\nC d.#5\nX y.#\nX z.#x\nE f.#1\n'],
  ['a map from candidate to score', '{"reference":"A b.","candidates":{"C d.":5,"E f.":1}}'],
  ['a list of sentences', '{"reference":"A b.","sentences":["C d.","E f."],"scores":[5,1]}'],
])('a ranking set with %s', async (_, text) => {
  expect(rowsOf(await read(text))).toEqual(['A b.|C d.|5', 'A b.|E f.|1']);
});

test.each([
  ['one-word sentences', 'null\tA b.\t0\nC d.\tNaN\t1\nNone\tE f.\t1\n', ['null|A b.|0', 'C d.|NaN|1', 'None|E f.|1']],
  ['sentences that look like values', 'q1,q2,label\nYes.,42,1\n', ['Yes.|42|1']],
  ['literal quotes across cells', `${MSRP}1\t1\t2\t"A b.\tC d."\n`, ['"A b.|C d."|1']],
  [
    'literal quotes across lines',
    `${MSRP}1\t1\t2\tA b.\t"C d.\n0\t3\t4\tE f."\tG h.\n`,
    ['A b.|"C d.|1', 'E f."|G h.|0'],
  ],
  [
    'sources on one row',
    '4\tA b.\tC d.\tnews\tweb\n2.5\tE f.\tG h.\n1\tI j.\tK l.\n',
    ['A b.|C d.|4', 'E f.|G h.|2.5', 'I j.|K l.|1'],
  ],
  ['a broken first record', 'A b.\nC d.\t1\nE f.\tG h.\t0\nI j.\tK l.\t1\n', ['E f.|G h.|0', 'I j.|K l.|1']],
  ['no first label', 'A b,C d,NA\nE f.,G h.,0\n', ['A b|C d|null', 'E f.|G h.|0']],
  ['a label named is_valid', 'sentence1,sentence2,is_valid\nA b.,C d.,1\n', ['A b.|C d.|1']],
  ['a comment and votes', 'sentence1,sentence2,label,comment,votes\nA b.,C d.,1,quite close,3\n', ['A b.|C d.|1']],
  ['scores after all candidates', 'A b.,C d.,E f.,G h.,5,3,1\n', ['A b.|C d.|5', 'A b.|E f.|3', 'A b.|G h.|1']],
  ['a reference that ends in a number', 'We are #1\nC d.#5\nE f.#1\n', ['We are #1|C d.|5', 'We are #1|E f.|1']],
  [
    'indented objects in a row',
    `${JSON.stringify(JSON.parse(PAIR), null, 2)}\n`.repeat(2),
    ['A b.|C d.|1', 'A b.|C d.|1'],
  ],
  ['a broken first JSON line', `ence2":"x"}\n${PAIR}\n${PAIR}\n`, ['A b.|C d.|1', 'A b.|C d.|1']],
  ['a tag as its first word', '<title> is a tag.\tC d.\t1\n', ['<title> is a tag.|C d.|1']],
])('a file with %s', async (_, text, rows) => {
  expect(rowsOf(await read(text))).toEqual(rows);
});

test('a wide row may have more candidates than the others', async () => {
  const short = 'A b.\tC d.\t5\tE f.\t1\n';
  expect(rowsOf(await read(`${short}${short}G h.\tI j.\t4\tK l.\t2\tM n.\t1\n`)).at(-1)).toBe('G h.|M n.|1');
});

test('a set with fewer scores than candidates is skipped, not left unscored', async () => {
  const record = (scores) => JSON.stringify({ reference: 'A b.', candidates: ['C d.', 'E f.'], scores });
  const { pairs, warnings } = await read(`${record([5, 1])}\n${record([5])}\n`);
  expect(pairs).toHaveLength(2);
  expect(warnings).toEqual([{ line: 2, message: 'Skipped: it has 2 candidates but 1 in "scores".' }]);
});

test.each([
  ['{"status":404,"error":"Not Found","message":"No such file"}', /error message/],
  ['Invalid username or password.', /error message/],
  ['Access to dataset a/b is restricted. To read it, log in.', /error message/],
  ['502 Bad Gateway\n', /error message/],
  ['HTTP/1.1 404 Not Found\nDate: Mon, 1 Jan\n\n', /headers/],
  ['Warning: no session\n<!DOCTYPE html>\n<html><body>Gone</body></html>', /web page/],
  ['<div class="error">Gone, sorry</div>\n', /web page/],
])('%j is refused by its cause', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('vectors may start with a tag, but must have words', async () => {
  expect((await readVectors(bytesOf('<html> 0.1 0.2\nthe 0.3 0.4\n'))).table.words).toEqual(['<html>', 'the']);
  await expect(readVectors(bytesOf('0.1 0.2 0.3\n-0.4 0.5 0.6\n'))).rejects.toThrow(/no words/);
});
