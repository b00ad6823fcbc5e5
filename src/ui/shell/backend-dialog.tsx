import type { ReactElement } from 'react';
import type { BackendChoice } from '../../backends/backend';
import { useTask } from '../cells/use-task';
import { Dialog, Notice, type Option, Progress, Segmented } from '../controls';
import { lab, useLab } from '../state/lab';
import { backendName } from './backend-name';
import { closeDialog } from './layout';
import { BENCHMARK_HASH } from './page';

const CHOICES: Option<BackendChoice>[] = [
  { value: 'auto', label: 'Automatic' },
  { value: 'webgpu', label: 'WebGPU' },
  { value: 'cpu', label: 'CPU' },
];

export function BackendDialog(): ReactElement {
  const { choice, info } = useLab((state) => state.backend);
  const task = useTask();
  return (
    <Dialog title="Back end" onClose={closeDialog}>
      {info ? (
        <Notice title={`${backendName(info)}: ${info.adapter}`}>{info.reason}</Notice>
      ) : (
        <Progress label="Starting the back end" value={null} />
      )}
      <Segmented
        label="Compute on"
        help="Automatic takes a real GPU whose results agree with the CPU's, and otherwise the CPU."
        value={choice}
        options={CHOICES}
        onChange={(chosen) => task.start('Switching', () => lab().chooseBackend(chosen))}
      />
      {task.error && <Notice tone="error">{task.error}</Notice>}
      <a className="small" href={BENCHMARK_HASH} onClick={closeDialog}>
        Check and time both on the Benchmark page
      </a>
    </Dialog>
  );
}
