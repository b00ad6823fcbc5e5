import { InputError } from '../base/errors';
import { listOf } from './reading';

type Place = 'train' | 'dev' | 'test';

const WORDS: [Place, RegExp][] = [
  ['train', /(?<![a-z])train(ing)?(?![a-z])/],
  ['dev', /(?<![a-z])(dev(elopment)?|val(id(ation)?)?|trial)(?![a-z])/],
  ['test', /(?<![a-z])test(ing)?(?![a-z])/],
];

/** The split that each of several files is for, going by their names. One nameless file is the training file. */
export function placeFiles(names: readonly string[]): Place[] {
  const found = names.map((name) => WORDS.filter(([, word]) => word.test(name.toLowerCase())));
  const places = found.map((matches) => matches[0]?.[0] ?? 'train');
  if (new Set(places).size === names.length && found.every((matches) => matches.length < 2)) return places;
  throw new InputError(
    `The names ${listOf(names)} do not say which file is for training, dev and test. Add them one at a time.`,
  );
}
