import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readDataset } from '../../../src/data/read-dataset';
import { tokenise } from '../../../src/data/tokens';
import { pearson } from '../../../src/stats/correlation';

const { pairs, warnings } = await readDataset(readFileSync('public/sample/ranking-sets.txt'), 'ranking-sets.txt');
const grades = pairs.map(({ score }) => score);
const labels = pairs.map(({ label }) => label);
const lengthOf = (sentence) => tokenise(sentence).length;

describe('the sample corpus', () => {
  test('has 250 different sets of four different candidates', () => {
    expect(warnings).toEqual([]);
    expect(pairs).toHaveLength(1000);
    expect(new Set(pairs.map(({ first }) => first)).size).toBe(250);
    expect(new Set(pairs.map(({ second }) => second)).size).toBe(1000);
    for (const [index, { set }] of pairs.entries()) expect(set).toBe(pairs[index - (index % 4)].set);
  });

  test('has the grades and lengths that its README states', () => {
    const counts = [1, 2, 3, 4, 5].map((grade) => grades.filter((given) => given === grade).length);
    expect(counts).toEqual([103, 388, 237, 234, 38]);
    const wordCounts = pairs.flatMap(({ first, second }) => [first, second]).map((text) => text.split(' ').length);
    expect([Math.min(...wordCounts), Math.max(...wordCounts)]).toEqual([4, 21]);
  });

  test('varies the grades from set to set', () => {
    const patterns = Array.from({ length: 250 }, (_, set) => grades.slice(4 * set, 4 * set + 4).sort());
    const counts = new Map();
    for (const pattern of patterns) counts.set(pattern.join(), (counts.get(pattern.join()) ?? 0) + 1);
    expect(counts.size).toBeGreaterThanOrEqual(15);
    expect(Math.max(...counts.values())).toBeLessThan(250 / 3);
  });

  test.each([
    ['length', ({ second }) => lengthOf(second)],
    ['difference in length', ({ first, second }) => lengthOf(second) - lengthOf(first)],
    ['absolute difference in length', ({ first, second }) => Math.abs(lengthOf(second) - lengthOf(first))],
    ['position', (_, index) => index % 4],
  ])('gives no grade away by %s', (_, measure) => {
    const cue = pairs.map(measure);
    expect(Math.abs(pearson(cue, grades) ?? 1)).toBeLessThan(0.15);
    expect(Math.abs(pearson(cue, labels) ?? 1)).toBeLessThan(0.1);
  });

  test('gives no label away by a word or a two-word phrase', () => {
    const cuesOf = pairs.map(({ second }) => {
      const tokens = tokenise(second);
      return new Set([...tokens, ...tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`)]);
    });
    const counts = new Map();
    for (const cue of cuesOf.flatMap((cues) => [...cues])) counts.set(cue, (counts.get(cue) ?? 0) + 1);
    const common = [...counts.keys()].filter((cue) => counts.get(cue) >= 8);
    expect(common).toContain('not');

    // With 1,000 pairs, chance alone takes the strongest of this many cues to about 0.1.
    const telling = common.filter((cue) => {
      const presence = cuesOf.map((cues) => Number(cues.has(cue)));
      return Math.abs(pearson(presence, labels) ?? 0) > 0.12;
    });
    expect(telling).toEqual([]);
  });
});
