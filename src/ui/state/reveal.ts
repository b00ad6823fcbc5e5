export function cellElementId(cellId: string): string {
  return `cell-${cellId}`;
}

/** Scrolls to a cell and gives it the focus, once the edit that may have made it has been drawn. */
export function revealCell(cellId: string, block: ScrollLogicalPosition = 'start'): void {
  requestAnimationFrame(() => {
    const element = document.getElementById(cellElementId(cellId));
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block });
  });
}
