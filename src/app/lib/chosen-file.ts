import { create } from 'zustand';

export interface Choice {
  file: File;
  /** How many more were dropped with it. They are not sent. */
  otherCount: number;
}

/** The file that waits to be added as a state: how any screen opens that dialog without depending on it. */
export const useChosenFile = create<{ choice?: Choice }>(() => ({}));

export function chooseFile(files: FileList | null | undefined): void {
  const [file, ...others] = files ?? [];
  if (file) useChosenFile.setState({ choice: { file, otherCount: others.length } });
}
