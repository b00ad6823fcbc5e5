/** Helvetica's widths by kind of character, in ems: near enough to size a margin with no DOM to measure in. */
function emsOf(character: string): number {
  if (/[ijl.,:;'|!]/.test(character)) return 0.26;
  if (/[ftrI()[\]/ -]/.test(character)) return 0.34;
  if (/[mwMW%@…]/.test(character)) return 0.9;
  if (/\p{Lu}/u.test(character)) return 0.7;
  return character >= '\u2e80' ? 1 : 0.57;
}

export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * fontSize;
}

export function widestOf(texts: readonly string[], fontSize: number): number {
  return texts.reduce((widest, text) => Math.max(widest, textWidth(text, fontSize)), 0);
}

/** The text, or as much of it as fits before an ellipsis. */
export function shortened(text: string, fontSize: number, width: number): string {
  if (textWidth(text, fontSize) <= width + 0.01) return text;
  let kept = '';
  let room = width / fontSize - emsOf('…');
  for (const character of text) {
    room -= emsOf(character);
    if (room < 0) break;
    kept += character;
  }
  return `${kept}…`;
}
