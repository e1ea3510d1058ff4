import { create } from 'zustand';

export interface Choice {
  file: File;
  purpose: 'state' | 'plan';
  /** How many more were dropped with it. They are not sent. */
  otherCount: number;
}

/** The file that waits to be added as a state, or reviewed as a plan: how any screen opens that dialog without depending on it. */
export const useChosenFile = create<{ choice?: Choice }>(() => ({}));

export function chooseFile(files: FileList | null | undefined, purpose: Choice['purpose']): void {
  const [file, ...others] = files ?? [];
  if (file) useChosenFile.setState({ choice: { file, purpose, otherCount: others.length } });
}
