import { type Backend, type CpuCall, checkFits, type DeviceArray, type Pass, type Program } from '../backend';
import { createHeap } from './heap';

type Kernel = (...values: number[]) => void;

/** Shared by all CPU back ends of a thread, so that a kernel is optimised only once. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

function moduleOf(base64: string): Promise<WebAssembly.Module> {
  const module = modules.get(base64) ?? WebAssembly.compile(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  modules.set(base64, module);
  return module;
}

function addressOf(array: DeviceArray): number {
  return array.allocation + 4 * array.offset;
}

function numberOf(argument: CpuCall['arguments'][number]): number {
  if (typeof argument === 'number') return argument;
  return 'now' in argument ? argument.now : addressOf(argument);
}

/** WebAssembly SIMD on one thread, with every array in the WebAssembly memory. */
export function createCpuBackend(reason: string): Backend {
  const { memory, blocks, allocate } = createHeap();

  async function bind(call: CpuCall): Promise<() => void> {
    const { exports } = await WebAssembly.instantiate(await moduleOf(call.module), { env: { memory } });
    const kernel = exports[call.entry] as Kernel;
    if (kernel.length !== call.arguments.length) {
      throw new Error(`${call.entry} expects ${kernel.length} arguments but got ${call.arguments.length}.`);
    }
    return () => kernel(...call.arguments.map(numberOf));
  }

  async function compile(passes: Pass[]): Promise<Program> {
    const calls = await Promise.all(
      passes.flatMap(({ name, cpu }) => cpu().map(async (call) => ({ name, run: await bind(call) }))),
    );
    return {
      run() {
        for (const call of calls) call.run();
      },
      profile: async () =>
        calls.map(({ name, run }) => {
          const start = performance.now();
          run();
          return { name, milliseconds: performance.now() - start };
        }),
    };
  }

  return {
    info: { name: 'cpu', adapter: 'WebAssembly SIMD', software: false, reason },
    counters: { dispatches: 0, submits: 0, readbacks: 0 },
    allocate: (length) => ({ allocation: allocate(4 * length), offset: 0, length }),
    release: (array) => void blocks.delete(array.allocation),
    write(array, values) {
      checkFits(array, values);
      const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      new Uint8Array(memory.buffer).set(bytes, addressOf(array));
    },
    read: async (array) => new Float32Array(memory.buffer, addressOf(array), array.length).slice(),
    compile,
    memory: () => ({ buffers: blocks.size, bytes: [...blocks.values()].reduce((sum, size) => sum + size, 0) }),
    dispose: () => blocks.clear(),
  };
}
