const LONGEST_STEM = 60;

/** A title as a file's name, with nothing that a shell, a file system or `\includegraphics` would mind. */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled'];
  return [...words.join('-')].slice(0, LONGEST_STEM).join('');
}
