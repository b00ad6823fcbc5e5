import { type DeviceArray, type GpuCall, WORKGROUP } from '../backend';
import prelude from './prelude.wgsl?raw';

const ROW_GROUPS = 32_768;

/** Records one call into a compute pass, with the batch's sizes as they are now. */
export type Dispatch = (pass: GPUComputePassEncoder) => void;

/** Kept with the device, so that the next fold or seed compiles nothing. */
const pipelinesOf = new WeakMap<GPUDevice, Map<string, Promise<GPUComputePipeline>>>();

async function createPipeline(device: GPUDevice, code: string, entryPoint: string): Promise<GPUComputePipeline> {
  const module = device.createShaderModule({ code });
  const fault = (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
  if (fault) throw new Error(`${entryPoint}: ${fault.message}, at "${code.split('\n')[fault.lineNum - 1]?.trim()}"`);
  return device.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint } });
}

function pipelineOf(device: GPUDevice, { source, entry, constants }: GpuCall): Promise<GPUComputePipeline> {
  const declared = Object.entries({ WORKGROUP, ROW_GROUPS, ...constants });
  const code = [...declared.map(([name, value]) => `const ${name} = ${value};`), prelude, source].join('\n');
  const pipelines = pipelinesOf.get(device) ?? new Map<string, Promise<GPUComputePipeline>>();
  pipelinesOf.set(device, pipelines);
  const pipeline = pipelines.get(entry + code) ?? createPipeline(device, code, entry);
  pipelines.set(entry + code, pipeline);
  return pipeline;
}

function bindingNumber(source: string, name: string): number {
  const found = new RegExp(`@binding\\((\\d+)\\) var<[^>]+> ${name}:`).exec(source);
  if (!found) throw new Error(`The kernel declares no binding named ${name}.`);
  return Number(found[1]);
}

export async function bindDispatch(
  device: GPUDevice,
  call: GpuCall,
  bufferOf: (array: DeviceArray) => GPUBuffer,
): Promise<Dispatch> {
  const pipeline = await pipelineOf(device, call);
  const entries = Object.entries(call.bindings).map(([name, bound]) => {
    const array = 'array' in bound ? bound.array : bound;
    const resource = { buffer: bufferOf(array), offset: 4 * array.offset, size: 4 * array.length };
    return { binding: bindingNumber(call.source, name), resource };
  });
  const bindGroup = device.createBindGroup({ label: call.entry, layout: pipeline.getBindGroupLayout(0), entries });
  return (pass) => {
    const groups = Math.max(1, Math.ceil(call.invocations() / WORKGROUP));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup);
    pass.dispatchWorkgroups(Math.min(groups, ROW_GROUPS), Math.ceil(groups / ROW_GROUPS));
  };
}
