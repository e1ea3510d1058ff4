import { useEffect, useState } from 'react';
import { type Choice, chooseFile } from '../../lib/chosen-file.ts';

/**
 * Catches a file dropped anywhere, which the browser would otherwise open in place of the page.
 * Tells whether one is being dragged over the page and would be taken.
 */
export function useFileDrag(isEnabled: boolean, purpose: Choice['purpose']): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // An open dialog may be a repair under review, and must not be covered.
    const isWelcome = (): boolean => isEnabled && !document.querySelector('[role=dialog]');
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, data: DataTransfer) => void,
    ): void =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        { signal: listening.signal },
      );
    on('dragover', (_, data) => {
      data.dropEffect = isWelcome() ? 'copy' : 'none';
      setDragging(isWelcome());
    });
    on('dragleave', ({ relatedTarget }) => {
      if (!relatedTarget) setDragging(false);
    });
    on('drop', (_, data) => {
      setDragging(false);
      if (isWelcome()) chooseFile(data.files, purpose);
    });
    return () => listening.abort();
  }, [isEnabled, purpose]);
  return isDragging;
}
