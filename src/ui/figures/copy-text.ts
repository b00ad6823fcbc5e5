/** Takes a promise because Safari allows a copy only if it starts within the click. */
export async function copyText(text: Promise<string>): Promise<void> {
  const blob = text.then((ready) => new Blob([ready], { type: 'text/plain' }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  } catch (cause) {
    // Where making the text failed, that is the error to show.
    await blob;
    throw new Error('The browser did not allow copying. Save it as a file instead.', { cause });
  }
}
