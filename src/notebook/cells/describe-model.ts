import type { ModelDefinition } from '../../models/model';
import { describeSettings, type SettingField } from '../../training/setting-fields';

/** A model as plain data, so that the page can draw its form without loading it. */
export interface ModelDescription
  extends Pick<ModelDefinition, 'name' | 'title' | 'description' | 'takesInit' | 'presets'> {
  fields: SettingField[];
}

export function describeModel({
  name,
  title,
  description,
  takesInit,
  presets,
  schema,
}: ModelDefinition): ModelDescription {
  return { name, title, description, takesInit, presets, fields: describeSettings(schema) };
}
