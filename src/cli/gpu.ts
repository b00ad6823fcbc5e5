let dawn: Promise<GPU | undefined> | undefined;

async function loadDawn(): Promise<GPU | undefined> {
  try {
    const { create, globals } = await import('webgpu');
    const gpu = create([]);
    // TensorFlow.js looks for WebGPU where a browser has it.
    Object.assign(globalThis, globals);
    Object.defineProperty(globalThis, 'navigator', { value: { ...globalThis.navigator, gpu }, configurable: true });
    return gpu;
  } catch {
    return undefined;
  }
}

/** Dawn's WebGPU, or nothing where the optional `webgpu` package is absent or cannot load. */
export function nodeGpu(): Promise<GPU | undefined> {
  dawn ??= loadDawn();
  return dawn;
}
