import { useState } from 'react';
import type { Repair } from '../../../core/repair/repair.ts';
import { stepsDone } from '../../../core/repair/repair.ts';
import { type Answers, NO_ANSWERS, type Question } from '../../../core/repair/step.ts';

export interface Answering {
  question: Question;
  answers: Answers;
  isComplete: boolean;
  onChange(answers: Answers): void;
}

/** What has been filled in so far, while a repair has a question. */
export function useAnswers(repair: Repair | undefined): Answering | undefined {
  const [draft, setDraft] = useState({ to: '', answers: NO_ANSWERS });
  if (repair?.status !== 'paused' || !repair.question) return undefined;
  const { question } = repair;
  // A tick is given to one question at one step, and does not carry over to the next.
  const to = JSON.stringify([stepsDone(repair), question]);
  const answers = draft.to === to ? draft.answers : NO_ANSWERS;
  return {
    question,
    answers,
    isComplete:
      question.warnings.every(({ id }) => answers.acknowledged.includes(id)) &&
      question.fields.every(({ name, isRequired }) => !isRequired || answers.fields[name]?.trim()),
    onChange: (changed) => setDraft({ to, answers: changed }),
  };
}
