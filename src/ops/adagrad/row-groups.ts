export interface RowGroups {
  rows: number;
  /** (id, start, end) for each row, then the slots; `start` and `end` index this same array. Valid until the next call. */
  groups: Int32Array;
}

/** Groups a batch's slots by their id, leaving out the padding, in time that does not depend on the vocabulary. */
export function createRowGrouper(words: number, mostSlots: number): (ids: Int32Array) => RowGroups {
  // Zero between calls. During one: first each id's count, then where its next slot goes.
  const cursors = new Int32Array(words);
  const groups = new Int32Array(4 * mostSlots);
  return (ids) => {
    let rows = 0;
    for (const id of ids) if (id > 0 && cursors[id]++ === 0) groups[3 * rows++] = id;
    let end = 3 * rows;
    for (let at = 0; at < 3 * rows; at += 3) {
      const start = end;
      end += cursors[groups[at]];
      cursors[groups[at]] = start;
      groups[at + 1] = start;
      groups[at + 2] = end;
    }
    for (let slot = 0; slot < ids.length; slot++) if (ids[slot] > 0) groups[cursors[ids[slot]]++] = slot;
    for (let at = 0; at < 3 * rows; at += 3) cursors[groups[at]] = 0;
    return { rows, groups: groups.subarray(0, end) };
  };
}
