import { createInterface } from 'node:readline';
import type { ConfirmRequest } from '../../api/requests.ts';
import { Failure } from '../../core/failure.ts';
import { type Repair, stepsDone } from '../../core/repair/repair.ts';
import type { Answers, Question } from '../../core/repair/step.ts';
import { printable } from '../terminal.ts';

export interface Given {
  yes?: boolean;
  reason?: string;
  confirmName?: string;
  overrideLock?: boolean;
  overrideApproval?: boolean;
}

/** Asks on standard error, and reads a line for each answer. */
export class Prompter {
  #reader?: { lines: AsyncIterator<string>; close(): void };

  async ask(question: string): Promise<string> {
    if (!this.#reader) {
      const reader = createInterface({ input: process.stdin });
      this.#reader = { lines: reader[Symbol.asyncIterator](), close: () => reader.close() };
    }
    process.stderr.write(`${printable(question)} `);
    const line = await this.#reader.lines.next();
    if (line.done) throw new Failure('There is nobody to ask. Run it in a terminal, or add --yes.');
    return line.value.trim();
  }

  async agrees(question: string): Promise<boolean> {
    return /^y(es)?$/i.test(await this.ask(`${question} [y/N]`));
  }

  close(): void {
    this.#reader?.close();
  }
}

/** Undefined when the person says no. `--yes` stands for one confirmation, and never for a typed name or an answer. */
export async function consentTo(repair: Repair, given: Given, prompter: Prompter): Promise<ConfirmRequest | undefined> {
  const { plan, status, question, service, fingerprint } = repair;
  const needsName = status === 'prepared' && plan.needsTypedName;
  if (given.yes && needsName && given.confirmName === undefined)
    throw new Failure(
      'This repair removes something or takes traffic off, so --yes also needs --confirm-name with the name of the service.',
    );
  if (given.yes && question)
    throw new Failure('The CDN has a question, so continue without --yes, or in the dashboard.');

  const answers = question && (await answersTo(question, prompter));
  if (question && !answers) return undefined;
  const typedName =
    given.confirmName ?? (needsName ? await prompter.ask(`Type "${service.name}" to go ahead:`) : undefined);
  const isAgreed =
    given.yes ||
    (needsName && given.confirmName === undefined) ||
    (await prompter.agrees(status === 'prepared' ? `${plan.confirmLabel}?` : 'Continue?'));
  return isAgreed
    ? {
        fingerprint,
        stepsDone: stepsDone(repair),
        typedName,
        answers,
        reason: given.reason,
        overrideLock: given.overrideLock,
        overrideApproval: given.overrideApproval,
      }
    : undefined;
}

async function answersTo({ warnings, fields }: Question, prompter: Prompter): Promise<Answers | undefined> {
  for (const { text } of warnings) if (!(await prompter.agrees(`${text} Acknowledge?`))) return undefined;
  const answers: Answers = { acknowledged: warnings.map(({ id }) => id), fields: {} };
  for (const { name, label, options } of fields)
    answers.fields[name] = await prompter.ask(`${label}${options ? ` (${options.join(', ')})` : ''}:`);
  return answers;
}
