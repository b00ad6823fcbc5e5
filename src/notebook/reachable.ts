import type { Notebook } from './document';
import { outputId } from './output';
import { pack } from './pack';
import { recipesOf } from './recipes';
import { keysToShow } from './results';
import type { RecordInfo } from './shelf';

export type Catalogue = ReadonlyMap<string, RecordInfo>;

/** The stored records among the roots, and all that they point at, directly or not. */
export function reachableFrom(roots: Iterable<string>, catalogue: Catalogue): Set<string> {
  const reached = new Set(roots);
  for (const id of reached) for (const ref of catalogue.get(id)?.refs ?? []) reached.add(ref);
  return new Set([...reached].filter((id) => catalogue.has(id)));
}

/** What the notebook needs to open as it is now: its cells' files, and the outputs that they show. */
export function shownRoots(notebook: Notebook, catalogue: Catalogue): string[] {
  const recipes = recipesOf(notebook);
  const outputs = notebook.cells.flatMap((cell) => {
    const ids = keysToShow(notebook, recipes, cell).map(outputId);
    return ids.find((id) => catalogue.has(id)) ?? [];
  });
  return [...pack(notebook.cells).refs, ...outputs];
}

/** Also the outputs that going back to earlier settings would bring back. */
export function allRoots(notebook: Notebook, catalogue: Catalogue): string[] {
  return [...shownRoots(notebook, catalogue), ...notebook.history.map(({ key }) => outputId(key))];
}
