export type Recent = <Value>(key: string, make: () => Promise<Value>) => Promise<Value>;

/** Remembers the values of the last few keys. A failure is not remembered. */
export function createRecent(capacity: number, onForget?: (value: never) => void): Recent {
  const values = new Map<string, Promise<unknown>>();
  return async <Value>(key: string, make: () => Promise<Value>): Promise<Value> => {
    const value = values.get(key) ?? make();
    values.delete(key);
    values.set(key, value);
    if (values.size > capacity) {
      const [[oldestKey, oldest]] = values;
      values.delete(oldestKey);
      oldest.then(onForget as (value: unknown) => void).catch(() => {});
    }
    try {
      return (await value) as Value;
    } catch (error) {
      if (values.get(key) === value) values.delete(key);
      throw error;
    }
  };
}
