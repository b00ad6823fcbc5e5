import type { BackendInfo } from '../../backends/backend';

export function backendName({ name, software }: BackendInfo): string {
  if (name === 'cpu') return 'CPU';
  return software ? 'WebGPU (software)' : 'WebGPU';
}
