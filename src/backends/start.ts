import type { Backend, BackendChoice } from './backend';

/** `gpu` is `navigator.gpu` in a browser, and Dawn's under Node. */
export async function startBackend(_choice: BackendChoice, _gpu: GPU | undefined): Promise<Backend> {
  const info = { name: 'cpu', adapter: 'WebAssembly SIMD', software: false, reason: 'Only the CPU exists.' } as const;
  return { info, memory: () => ({ buffers: 0, bytes: 0 }), dispose: () => {} };
}
