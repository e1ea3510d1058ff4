import type { ReactNode } from 'react';
import type { Question } from '../../../core/repair/step.ts';
import { Checkbox } from '../../components/checkbox.tsx';
import { TextField } from '../../components/text-field.tsx';
import { Framed, Section } from './section.tsx';
import type { Answering } from './use-answers.ts';

const LONGEST_ANSWER = 500;

/** There is deliberately no way to tick every warning at once. */
export function QuestionForm({ question: { warnings, fields }, answers, onChange }: Answering): ReactNode {
  const acknowledge = (id: string, isChecked: boolean): void => {
    const others = answers.acknowledged.filter((other) => other !== id);
    onChange({ ...answers, acknowledged: isChecked ? [...others, id] : others });
  };
  const tally = (
    <span className="text-muted text-xs tabular-nums">
      {answers.acknowledged.length} of {warnings.length} acknowledged
    </span>
  );
  return (
    <>
      {warnings.length > 0 && (
        <Section title="Warnings to acknowledge" action={tally}>
          <Framed>
            <ul className="divide-y">
              {warnings.map(({ id, text }) => (
                <li key={id}>
                  {/* biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is the control. */}
                  <label className="flex cursor-pointer gap-2.5 px-3.5 py-2.5 hover:bg-sunken [&>input]:mt-0.5">
                    <Checkbox
                      checked={answers.acknowledged.includes(id)}
                      onChange={(isChecked) => acknowledge(id, isChecked)}
                    />
                    <span className="wrap-anywhere min-w-0">{text}</span>
                  </label>
                </li>
              ))}
            </ul>
          </Framed>
        </Section>
      )}
      {fields.length > 0 && (
        <Section title="What the CDN asks for">
          <div className="grid items-end gap-3 sm:grid-cols-2">
            {fields.map((field) => (
              <Field
                key={field.name}
                field={field}
                value={answers.fields[field.name] ?? ''}
                onChange={(value) => onChange({ ...answers, fields: { ...answers.fields, [field.name]: value } })}
              />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

interface FieldProps {
  field: Question['fields'][number];
  value: string;
  onChange(value: string): void;
}

function Field({ field: { label, options, isRequired }, value, onChange }: FieldProps): ReactNode {
  const words = isRequired ? `${label} (required)` : label;
  if (!options)
    return (
      <TextField label={words} required={isRequired} maxLength={LONGEST_ANSWER} value={value} onChange={onChange} />
    );
  return (
    <label className="block">
      <span className="mb-1 block font-medium text-xs">{words}</span>
      <select className="input" required={isRequired} value={value} onChange={(event) => onChange(event.target.value)}>
        <option value="">Choose…</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}
