import type { ReactElement, ReactNode } from 'react';
import type { WantedSplit } from '../../../notebook/analysis/settings';
import type { TrainOutput } from '../../../notebook/cells/train';
import { Segmented, Select } from '../../controls';

interface RunChoice {
  model: number;
  seed: number | null;
}

interface RunFieldsProps {
  train: TrainOutput | null | undefined;
  settings: RunChoice;
  change: (change: Partial<RunChoice>) => void;
}

/** Each shows only where there is a choice to make, or one to put right. */
export function RunFields({ train, settings: { model, seed }, change }: RunFieldsProps): ReactNode {
  if (!train) return null;
  const seeds = [...new Set(train.runs.filter((run) => run.variant === model).map((run) => run.seed))];
  return (
    <>
      {(train.variants.length > 1 || model > 0) && (
        <Select
          label="Variant"
          help="Which of the Train cell's models to score."
          value={model}
          options={train.variants.map(({ title }, value) => ({ value, label: title }))}
          onChange={(value) => change({ model: value })}
        />
      )}
      {(seeds.length > 1 || seed !== null) && (
        <Select
          label="Seed"
          help="The run in the plots. The mean covers all."
          value={seed ?? seeds[0]}
          options={seeds.map((value) => ({ value, label: String(value) }))}
          onChange={(value) => change({ seed: value === seeds[0] ? null : value })}
        />
      )}
    </>
  );
}

interface SplitFieldProps {
  train: TrainOutput | null | undefined;
  value: WantedSplit;
  onChange: (split: WantedSplit) => void;
}

export function SplitField({ train, value, onChange }: SplitFieldProps): ReactElement {
  if (train?.folds) {
    return (
      <p className="field wide muted">Each training pair is scored by the fold that held it out, of {train.folds}.</p>
    );
  }
  return (
    <Segmented<WantedSplit>
      label="Split"
      help="Choose settings on dev; score test once they are fixed."
      value={value}
      options={[
        { value: 'dev', label: 'Dev' },
        { value: 'test', label: 'Test' },
      ]}
      onChange={onChange}
    />
  );
}
