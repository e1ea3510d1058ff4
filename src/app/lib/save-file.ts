import { MINUTE } from '../../core/time/clock.ts';

/** Has the browser download what the page already holds. */
export function saveFile(name: string, contents: Blob): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(contents);
  link.click();
  // The browser does not say when it has read the file.
  setTimeout(() => URL.revokeObjectURL(link.href), MINUTE);
}
