import type { ReactNode } from 'react';
import { runTitle, type TrainOutput } from '../../notebook/cells/train';
import { type FieldProps, Select } from '../controls';

interface RunPickerProps extends Partial<FieldProps> {
  train: TrainOutput | null | undefined;
  /** An index into `train.runs`. */
  value: number;
  onChange: (run: number) => void;
}

/** Shows nothing where there is no choice to make. */
export function RunPicker({ train, ...select }: RunPickerProps): ReactNode {
  if (!train || (train.runs.length === 1 && select.value === 0)) return null;
  const options = train.runs.map((run, value) => ({ value, label: runTitle(train.variants[run.variant].title, run) }));
  return <Select double label="Run" help="Which of the Train cell's runs to use." options={options} {...select} />;
}
