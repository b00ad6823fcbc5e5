// Translation edit rate (Snover et al. 2006). The limits and the order of ties are those of tercom and sacreBLEU,
// because a greedy search gives other values without them.

const MAX_SHIFT_LENGTH = 10;
const MAX_SHIFT_DISTANCE = 50;
const MAX_CANDIDATES = 1000;
const BEAM = 25;
const UNREACHED = 1e6;

type Words = readonly number[];

interface Shift {
  start: number;
  length: number;
  target: number;
}

/** Levenshtein's table [hypothesis + 1, reference + 1], filled only near its diagonal. */
function fillCosts(costs: Int32Array, hypothesis: Words, reference: Words): number {
  const width = reference.length + 1;
  const ratio = reference.length / hypothesis.length;
  const beam = ratio / 2 > BEAM ? Math.ceil(ratio / 2 + BEAM) : BEAM;
  for (let j = 0; j < width; j++) costs[j] = j;
  for (let i = 1; i <= hypothesis.length; i++) {
    const diagonal = Math.floor(i * ratio);
    const end = i === hypothesis.length ? width : Math.min(width, diagonal + beam);
    for (let j = Math.max(0, diagonal - beam); j < end; j++) {
      const at = i * width + j;
      costs[at] = costs[at - width] + 1;
      if (j === 0) continue;
      const paired = costs[at - width - 1] + Number(hypothesis[i - 1] !== reference[j - 1]);
      costs[at] = Math.min(paired, costs[at], costs[at - 1] + 1);
    }
  }
  return costs[costs.length - 1];
}

/** Walks back through the table: which words are right already, and where each reference word falls in the hypothesis. */
function trace(
  costs: Int32Array,
  hypothesis: Words,
  reference: Words,
): { placeOf: number[]; hypothesisRight: boolean[]; referenceRight: boolean[] } {
  const width = reference.length + 1;
  const placeOf = reference.map(() => -1);
  const [hypothesisRight, referenceRight] = [hypothesis.map(() => false), reference.map(() => false)];
  for (let i = hypothesis.length, j = reference.length; i > 0 && j > 0; ) {
    const at = i * width + j;
    const same = hypothesis[i - 1] === reference[j - 1];
    if (costs[at] === costs[at - width - 1] + Number(!same)) {
      placeOf[--j] = --i;
      hypothesisRight[i] = same;
      referenceRight[j] = same;
    } else if (costs[at] === costs[at - width] + 1) i--;
    else placeOf[--j] = i - 1;
  }
  return { placeOf, hypothesisRight, referenceRight };
}

/** Moves of a phrase that the reference has elsewhere, where both places hold an error. */
function* candidates(costs: Int32Array, hypothesis: Words, reference: Words): Generator<Shift> {
  const { placeOf, hypothesisRight, referenceRight } = trace(costs, hypothesis, reference);
  for (const start of hypothesis.keys()) {
    for (const home of reference.keys()) {
      if (Math.abs(home - start) > MAX_SHIFT_DISTANCE) continue;
      const longest = Math.min(MAX_SHIFT_LENGTH, hypothesis.length - start, reference.length - home);
      for (
        let length = 1;
        length <= longest && hypothesis[start + length - 1] === reference[home + length - 1];
        length++
      ) {
        if (hypothesisRight.slice(start, start + length).every(Boolean)) continue;
        if (referenceRight.slice(home, home + length).every(Boolean)) continue;
        if (placeOf[home] >= start && placeOf[home] < start + length) continue;
        const places = [placeOf[home - 1] ?? -1, ...placeOf.slice(home, home + length)];
        for (const place of new Set(places)) yield { start, length, target: place + 1 };
      }
    }
  }
}

function shifted(words: Words, { start, length, target }: Shift): Words {
  const rest = words.toSpliced(start, length);
  return rest.toSpliced(target > start + length ? target - length : target, 0, ...words.slice(start, start + length));
}

/** Insertions, deletions, substitutions and shifts of phrases, for each word of the reference. */
export function ter(hypothesisTokens: readonly string[], referenceTokens: readonly string[]): number {
  const numbered = (tokens: readonly string[]): Words => tokens.map((token) => referenceTokens.indexOf(token));
  const reference = numbered(referenceTokens);
  let hypothesis = numbered(hypothesisTokens);
  const costs = new Int32Array((hypothesis.length + 1) * (reference.length + 1)).fill(UNREACHED);
  let tried = 0;
  for (let shifts = 0; ; shifts++) {
    const distance = fillCosts(costs, hypothesis, reference);
    const rate = (shifts + distance) / reference.length;
    const moves: Shift[] = [];
    for (const move of candidates(costs, hypothesis, reference)) {
      if (++tried >= MAX_CANDIDATES) return rate;
      moves.push(move);
    }
    const [best] = moves
      .map((move) => ({ ...move, distance: fillCosts(costs, shifted(hypothesis, move), reference) }))
      .sort((a, b) => a.distance - b.distance || b.length - a.length || a.start - b.start || a.target - b.target);
    if (!best || best.distance >= distance) return rate;
    hypothesis = shifted(hypothesis, best);
  }
}
