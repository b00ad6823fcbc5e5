import type { ReactElement } from 'react';
import type { CompareSettings } from '../../../notebook/cells/compare';
import { Select } from '../../controls';
import { useInputCells, useInputOutputs } from '../use-inputs';
import type { CellViewProps } from '../view-props';

type Against = CompareSettings['against'];

function keyOf(against: Against): string | null {
  return against && `${against.input}/${against.variant}`;
}

export function AgainstField({ cell, change }: Pick<CellViewProps<'compare'>, 'cell' | 'change'>): ReactElement {
  const cells = useInputCells(cell, 'train');
  const outputs = useInputOutputs<'train'>(cell, 'train');
  const models = cells.flatMap((train, input) => {
    // Until a Train cell has run, only its settings say what it holds.
    const variants = outputs[input]?.variants ?? (train.type === 'train' ? train.settings.variants : []);
    return variants.map(({ title, model }, variant) => ({
      against: { input, variant },
      label: `${title || model}${cells.length > 1 ? ` (${train.name})` : ''}`,
    }));
  });
  const choices: { against: Against; label: string }[] = [{ against: null, label: 'Each other' }, ...models];
  return (
    <Select
      label="Test against"
      help="One model makes fewer tests, and so stronger ones."
      value={keyOf(cell.settings.against)}
      options={choices.map(({ against, label }) => ({ value: keyOf(against), label }))}
      onChange={(key) => change({ against: choices.find(({ against }) => keyOf(against) === key)?.against ?? null })}
    />
  );
}
