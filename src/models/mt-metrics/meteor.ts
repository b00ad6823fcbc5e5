import { stemOf } from '../linear/stem';

const ALPHA = 0.9;
const BETA = 3;
const GAMMA = 0.5;
const UNMATCHED = -1;

/** METEOR as NLTK has it, with exact and stem matches but no WordNet synonyms. */
export function meteor(hypothesis: readonly string[], reference: readonly string[]): number {
  const partners = hypothesis.map(() => UNMATCHED);
  for (const formOf of [(token: string): string => token, stemOf]) {
    const free = reference.map((token, position) => (partners.includes(position) ? null : formOf(token)));
    for (let position = hypothesis.length - 1; position >= 0; position--) {
      if (partners[position] !== UNMATCHED) continue;
      partners[position] = free.lastIndexOf(formOf(hypothesis[position]));
      if (partners[position] !== UNMATCHED) free[partners[position]] = null;
    }
  }
  const matches = partners.filter((partner) => partner !== UNMATCHED).length;
  if (matches === 0) return 0;
  const continued = partners.filter(
    (partner, position) => partner > 0 && partners[position - 1] === partner - 1,
  ).length;
  const harmonicMean = matches / (ALPHA * reference.length + (1 - ALPHA) * hypothesis.length);
  return harmonicMean * (1 - GAMMA * ((matches - continued) / matches) ** BETA);
}
