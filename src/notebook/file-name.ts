/** A title as the stem of a file name that every system allows. */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled'];
  return [...words.join('-')].slice(0, 60).join('');
}
