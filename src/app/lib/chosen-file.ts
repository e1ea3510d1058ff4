import { create } from 'zustand';
import { looksLikePlan } from './looks-like-plan.ts';

export interface Choice {
  file: File;
  purpose: 'state' | 'plan';
  /** How many more were dropped with it. They are not sent. */
  otherCount: number;
  /** It was dropped where a state is taken. */
  mayBeState: boolean;
}

/** The file that waits to be added as a state, or reviewed as a plan: how any screen opens that dialog without depending on it. */
export const useChosenFile = create<{ choice?: Choice }>(() => ({}));

/** A plan leads to a review, wherever it is dropped. */
export function chooseFile(files: FileList | null | undefined, purpose: Choice['purpose']): void {
  const [file, ...others] = files ?? [];
  if (!file) return;
  void looksLikePlan(file).then((isPlan) => {
    changePurpose(
      { file, purpose, otherCount: others.length, mayBeState: purpose === 'state' },
      isPlan ? 'plan' : purpose,
    );
  });
}

export function changePurpose(choice: Choice, purpose: Choice['purpose']): void {
  useChosenFile.setState({ choice: { ...choice, purpose } });
}
