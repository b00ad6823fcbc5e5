import { type RefObject, useRef, useState } from 'react';
import type { RowRange } from '../../../notebook/analysis/answer-sheet';

/** Rows are fetched in blocks, a block ahead on each side, so that most scrolling asks for nothing. */
const BLOCK = 50;
/** After a leap, as when the bar is dragged, rows are fetched once the view has rested this long. */
const REST_MS = 60;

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
  const lastRow = useRef(0);
  const rest = useRef<ReturnType<typeof setTimeout>>(undefined);

  function changeFilter(change: Partial<Filter>): void {
    setFilter((last) => ({ ...last, ...change }));
    clearTimeout(rest.current);
    setBlock(0);
    scroller.current?.scrollTo({ top: 0 });
  }

  function onReach(row: number): void {
    const fetchAround = (): void => setBlock(Math.floor(row / BLOCK));
    const isLeap = Math.abs(row - lastRow.current) > BLOCK;
    lastRow.current = row;
    clearTimeout(rest.current);
    if (isLeap) rest.current = setTimeout(fetchAround, REST_MS);
    else fetchAround();
  }

  return {
    filter,
    changeFilter,
    range: { start: Math.max(0, block - 1) * BLOCK, end: (block + 2) * BLOCK },
    scroller,
    onReach,
  };
}
