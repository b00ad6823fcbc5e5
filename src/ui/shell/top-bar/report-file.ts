export function reportFile(): Promise<File> {
  return Promise.reject(new Error('The report cannot be made yet.'));
}
