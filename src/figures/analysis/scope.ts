import { countTestUses, type Scope } from '../../notebook/analysis/scope';
import type { TestUse } from '../../notebook/cell-kind';
import type { Note } from '../figure';
import { countOf, formatNumber } from '../numbers';

/** Opens every caption, so that an exported table still says what it was measured on. */
export function describeScope({ split, pairs, sets, modelWritten }: Scope): string {
  const what = countOf(pairs, split === 'folds' ? 'out-of-fold pair' : `${split} pair`);
  const inSets = sets > 0 ? ` in ${countOf(sets, 'set')}` : '';
  return `${what}${inSets}${modelWritten ? ' of the model-written, model-labelled sample' : ''}.`;
}

function testSplitNote(scope: Scope, notebookUses: readonly TestUse[]): Note {
  const count = countTestUses(scope, notebookUses);
  if (count === 1)
    return { kind: 'note', tone: 'info', text: 'This notebook has scored 1 setting on this test split.' };
  const text =
    `This notebook has scored ${formatNumber(count)} different settings on this test split. ` +
    'The best of several looks better than it is, so choose settings on dev or by cross-validation.';
  return { kind: 'note', tone: 'warning', text };
}

const DEV_NOTE = 'The dev split also picks the epoch and any chosen threshold, so these figures flatter a little.';
const SAMPLE_NOTE =
  'The built-in sample is model-written and model-labelled. Scores on it are not a reproduction of any paper.';

/** What a reader should know before trusting a result. The count of test uses is today's, however old the result. */
export function scopeNotes(scope: Scope, notebookUses: readonly TestUse[]): Note[] {
  const notes = scope.testUses.length > 0 ? [testSplitNote(scope, notebookUses)] : [];
  if (scope.split === 'dev') notes.push({ kind: 'note', tone: 'info', text: DEV_NOTE });
  if (scope.modelWritten) notes.push({ kind: 'note', tone: 'info', text: SAMPLE_NOTE });
  return notes;
}
