import { useState } from 'react';
import type { RowWindow } from './use-row-window';

/** A table's filter. Any change to it scrolls the table back to its top. */
export function useFilter<Filter>(initial: Filter, window: RowWindow): [Filter, (change: Partial<Filter>) => void] {
  const [filter, setFilter] = useState(initial);

  function change(changed: Partial<Filter>): void {
    setFilter((last) => ({ ...last, ...changed }));
    window.rewind();
  }

  return [filter, change];
}
