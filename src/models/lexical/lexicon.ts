import { type Tensor, tensorOf } from '../../base/tensor';
import type { SentencePair } from '../../data/dataset';
import { tokenise } from '../../data/tokens';
import { namesOwnedBy, ownedNames } from '../linear/named-rows';
import { dot } from '../linear/vector-maths';
import type { ModelWeights } from '../model';
import type { VectorSource } from '../network/vocabulary';

const MAX_REMEMBERED = 100_000;

/** ln(sentences / (1 + sentences with the word)), by word. The entry for `""` serves every unseen word. */
export type Rarities = Map<string, number>;

export interface Word {
  text: string;
  vector: Float32Array;
  norm: number;
  rarity: number;
  /** Runs of three characters, with a space at each end of the word. */
  trigrams: Set<string>;
}

export type Lexicon = (token: string) => Word;

export async function countRarities(pairs: readonly SentencePair[], breathe: () => Promise<void>): Promise<Rarities> {
  const counts = new Map([['', 0]]);
  for (const [index, { first, second }] of pairs.entries()) {
    for (const sentence of [first, second]) {
      for (const word of new Set(tokenise(sentence))) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    if (index % 1024 === 0) await breathe();
  }
  return new Map([...counts].map(([word, count]) => [word, Math.fround(Math.log((2 * pairs.length) / (1 + count)))]));
}

export function storeRarities(rarities: Rarities): { idf: Tensor; names: string[] } {
  const values = [...rarities.values()];
  return { idf: tensorOf([values.length], (index) => values[index]), names: ownedNames('idf', [...rarities.keys()]) };
}

export function storedRarities(weights: ModelWeights): Rarities {
  return new Map(namesOwnedBy('idf', weights).map((word, index) => [word, weights.tensors.idf.values[index]]));
}

function trigramsOf(token: string): Set<string> {
  const characters = [...` ${token} `];
  return new Set(characters.slice(2).map((last, start) => characters[start] + characters[start + 1] + last));
}

export function createLexicon(vectorOf: VectorSource, rarities: Rarities): Lexicon {
  const remembered = new Map<string, Word>();
  return (text) => {
    const known = remembered.get(text);
    if (known) return known;
    const vector = vectorOf(text);
    const rarity = rarities.get(text) ?? rarities.get('') ?? 0;
    const word = { text, vector, norm: Math.sqrt(dot(vector, vector)), rarity, trigrams: trigramsOf(text) };
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(text, word);
    return word;
  };
}
