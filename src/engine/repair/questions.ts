import type { Repair } from '../../core/repair/repair.ts';
import { type Answers, NO_ANSWERS } from '../../core/repair/step.ts';
import { own } from '../../core/value/json.ts';
import { Refusal } from '../refusal.ts';

export function requireAnswered({ question }: Repair, { acknowledged, fields }: Answers = NO_ANSWERS): void {
  if (question?.warnings.some(({ id }) => !acknowledged.includes(id)))
    throw new Refusal('invalid', 'Each warning must be acknowledged.');
  for (const { name, label, options, isRequired } of question?.fields ?? []) {
    const given = own(fields, name);
    if (given ? options && !options.includes(given) : isRequired)
      throw new Refusal('invalid', `${label} needs ${options ? 'one of its choices' : 'a value'}.`);
  }
}

/** Only what was asked counts, so that nobody can acknowledge a warning before it has been shown. */
export function withAnswers({ question, answers = NO_ANSWERS }: Repair, { fields }: Answers = NO_ANSWERS): Answers {
  const given = (question?.fields ?? []).flatMap(({ name }) => (own(fields, name) ? [[name, fields[name]]] : []));
  return {
    acknowledged: [...answers.acknowledged, ...(question?.warnings ?? []).map(({ id }) => id)],
    fields: { ...answers.fields, ...Object.fromEntries(given) },
  };
}

/** For the audit log. */
export function acknowledgements({ question }: Repair): string {
  return (question?.warnings ?? []).map(({ text }) => `. Acknowledged: ${text}`).join('');
}
