export type BackendChoice = 'auto' | 'webgpu' | 'cpu';

export interface BackendInfo {
  name: 'webgpu' | 'cpu';
  /** The graphics adapter, or the kind of CPU code. */
  adapter: string;
  /** A WebGPU adapter that is emulated on the CPU. Its times are never a GPU's. */
  software: boolean;
  /** Why this back end is the one in use, as a sentence for the user. */
  reason: string;
}

/** The graphics device was reset or removed. Start a back end again, and resume from the last checkpoint. */
export class DeviceLostError extends Error {
  override name = 'DeviceLostError';
}

export interface Backend {
  readonly info: BackendInfo;
  /** What is allocated now. Neither figure grows while a network trains. */
  memory(): { buffers: number; bytes: number };
  dispose(): void;
}
