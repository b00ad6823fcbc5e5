/** Dawn's WebGPU, or nothing where the optional `webgpu` package is absent or cannot load. */
export async function nodeGpu(): Promise<GPU | undefined> {
  try {
    const { create, globals } = await import('webgpu');
    Object.assign(globalThis, globals);
    return create([]);
  } catch {
    return undefined;
  }
}
