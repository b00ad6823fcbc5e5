import { z } from 'zod';
import type { ModelDefinition } from './model';

/** Holds a model's place in the registry until its folder is built. */
export function unbuilt(name: string): ModelDefinition {
  const fail = (): never => {
    throw new Error(`${name} is not built yet.`);
  };
  const schema = z.strictObject({});
  return {
    name,
    title: name,
    description: '',
    schema,
    presets: [],
    takesInit: false,
    train: fail,
    shapes: fail,
    load: fail,
  };
}
