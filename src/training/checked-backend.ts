import type { Backend, BackendChoice } from '../backends/backend';
import { startBackend } from '../backends/start';
import { NETWORKS } from '../models/workloads';
import { compareWithCpu } from './benchmark/compare-with-cpu';

/** Drivers differ, and a wrong result would otherwise look like a model that learns badly. */
export async function checkAdapter(backend: Backend): Promise<void> {
  // A software adapter takes many seconds to compile each network, and is only ever used on request.
  const networks = backend.info.software ? NETWORKS.slice(0, 1) : NETWORKS;
  const agreements = await Promise.all(networks.map((network) => compareWithCpu(network, backend)));
  const wrong = agreements.filter(({ agrees }) => !agrees).map(({ network }) => network);
  if (wrong.length === 0) return;
  throw new Error(
    `The adapter (${backend.info.adapter}) gave results for ${wrong.join(' and ')} that differ from the CPU's.`,
  );
}

/** As `startBackend`, but an adapter must first agree with the CPU on a training step. */
export function startCheckedBackend(choice: BackendChoice, gpu: GPU | undefined): Promise<Backend> {
  return startBackend(choice, gpu, checkAdapter);
}
