import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';

let shared: Promise<GPUDevice> | undefined;

async function startTensorFlow(): Promise<GPUDevice> {
  const tf = await import('@tensorflow/tfjs-core');
  await import('@tensorflow/tfjs-backend-webgpu');
  // Left on, it silently runs small tensors on the CPU.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  if (!(await tf.setBackend('webgpu'))) throw new Error('TensorFlow.js could not open the WebGPU device.');
  const { device } = tf.backend() as WebGPUBackend;
  const factory = tf.findBackendFactory('webgpu');
  // TensorFlow.js does not watch for this, and would keep the dead device for ever.
  device.lost.then(() => {
    shared = undefined;
    tf.removeBackend('webgpu');
    tf.registerBackend('webgpu', factory);
  });
  return device;
}

/** TensorFlow.js's device, on which both our kernels and its stock operations run. */
export function tensorFlowDevice(): Promise<GPUDevice> {
  shared ??= startTensorFlow().catch((error: unknown) => {
    shared = undefined;
    throw error;
  });
  return shared;
}
