import { type RefObject, useRef, useState } from 'react';
import type { RowRange } from '../../../notebook/analysis/answer-sheet';

/** Rows are fetched in blocks, a block ahead on each side, so that most scrolling asks for nothing. */
const BLOCK = 50;

export interface Listing<Filter> {
  filter: Filter;
  /** Also scrolls the table back to its top. */
  changeFilter(change: Partial<Filter>): void;
  /** The rows to fetch. */
  range: RowRange;
  scroller: RefObject<HTMLDivElement | null>;
  onReach(row: number): void;
}

/** What a `VirtualTable` lists, and which part of the list it needs. */
export function useListing<Filter>(initial: Filter): Listing<Filter> {
  const scroller = useRef<HTMLDivElement>(null);
  const [filter, setFilter] = useState(initial);
  const [block, setBlock] = useState(0);

  function changeFilter(change: Partial<Filter>): void {
    setFilter((last) => ({ ...last, ...change }));
    setBlock(0);
    scroller.current?.scrollTo({ top: 0 });
  }

  return {
    filter,
    changeFilter,
    range: { start: Math.max(0, block - 1) * BLOCK, end: (block + 2) * BLOCK },
    scroller,
    onReach: (row) => setBlock(Math.floor(row / BLOCK)),
  };
}
