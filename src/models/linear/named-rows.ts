import type { ModelWeights } from '../model';

/** `features` names the rows of several tensors. Each entry is its owner's name, a slash, and the row's name. */
export function ownedNames(owner: string, names: readonly string[]): string[] {
  return names.map((name) => `${owner}/${name}`);
}

export function namesOwnedBy(owner: string, { features = [] }: Pick<ModelWeights, 'features'>): string[] {
  const prefix = `${owner}/`;
  return features.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}
