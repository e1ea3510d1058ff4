// A write that is live at once, to a CDN with no compare-and-swap. It looks first, sends only while live is as the
// operator saw it, and looks again to learn what became of a lost answer.

import { formatPath } from '../../../core/diff/difference.ts';
import { explain } from '../../../core/failure.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Answers, type Done, type Probe, StepGoesOn, StepRefused } from '../../../core/repair/step.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import { contentHash } from '../../../core/value/json.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import { NOT_SENT, partlySent } from './journal.ts';
import { reveal, type Secrets } from './reveal.ts';

/** Whether live has a change's `to`, its `from`, or something else. */
export type ChangeStatus = 'done' | 'pending' | 'overtaken';

/** What a write is to do. */
export interface Wanted {
  /** What it writes to, such as `dictionary “flags”`. */
  subject: string;
  /** One with an empty path stands for the whole object. */
  changes: readonly Change[];
  /** Those of the secrets that it needs from state. */
  digests?: readonly string[];
  /** Sending it twice would make two of something. */
  wouldDuplicate?: boolean;
}

/** One fresh read. */
export interface Look {
  statusOf(change: Change): ChangeStatus;
  /** What the step ends with if nothing is pending. */
  whenDone?: Done;
  /** The CDN's own record shows the write to be this repair's. */
  isOurs?: boolean;
  /** Answers with `'needless'` where the CDN says that it was so already. */
  write(sending: { pending: Change[]; secrets: Secrets; answers: Answers }): Promise<Done | 'needless'>;
}

export interface Guard<Parsed> {
  /** The CDN's name, for messages. */
  cdn: string;
  unmask: Unmask;
  wanted(intent: Parsed): Wanted;
  /** Undefined when what it writes to is gone. */
  look(intent: Parsed): Promise<Look | undefined>;
}

export interface GuardedWrite<Parsed> {
  send(intent: Parsed, answers: Answers): Promise<Done>;
  probe(intent: Parsed): Promise<Probe>;
}

/** What one run knows of one write. */
interface Tries {
  wasSent: boolean;
  /** It was probed, so an earlier try may have arrived, be it from before a restart. */
  isInDoubt: boolean;
  /** How many of its changes someone else had made before the first try. */
  byOthers: number;
}

export function guardedWrite<Parsed>(guard: Guard<Parsed>): GuardedWrite<Parsed> {
  const known = new Map<string, Tries>();
  const triesOf = (intent: Parsed): Tries => {
    const key = contentHash(intent);
    const tries = known.get(key) ?? { wasSent: false, isInDoubt: false, byOthers: 0 };
    known.set(key, tries);
    return tries;
  };

  async function send(intent: Parsed, answers: Answers): Promise<Done> {
    const [wanted, tries] = [guard.wanted(intent), triesOf(intent)];
    // Reading a state can be slow, so it comes before the last look.
    const secrets = await reveal(wanted.digests ?? [], guard.unmask);
    const { look, pending, done } = byStatus(wanted, await guard.look(intent));
    const needless = needlessEnd(look, tries);
    if (pending.length === 0) return needless;

    const share = `${done.length} of ${wanted.changes.length}`;
    if (!tries.isInDoubt && done.length !== tries.byOthers) {
      // Journalled before anything is sent, since afterwards nothing tells them from this repair's own.
      tries.byOthers = done.length;
      throw new StepGoesOn(`${share} are so already.`, { outputs: partlySent(done) });
    }
    tries.wasSent = true;
    const outcome = await look.write({ pending, secrets, answers }).catch((error) => {
      // A batch that is part done must stay in doubt, or it could not be rolled back.
      throw done.length > 0 && tries.isInDoubt ? new NoAnswer(explain(error)) : error;
    });
    if (outcome === 'needless') return needless;
    return done.length > 0 ? { note: `${share} were so already, and were not sent.`, ...outcome } : outcome;
  }

  async function probe(intent: Parsed): Promise<Probe> {
    const [wanted, tries] = [guard.wanted(intent), triesOf(intent)];
    const { subject, changes, wouldDuplicate } = wanted;
    tries.isInDoubt = true;
    const { look, pending, done } = byStatus(wanted, await guard.look(intent));
    if (pending.length === 0) return { result: 'done', ...look.whenDone };

    const reason =
      done.length > 0
        ? `${guard.cdn} shows ${done.length} of the ${changes.length} changes to ${subject}.`
        : `${guard.cdn} does not show the change to ${subject}.`;
    // The read may lag, so what is part done or could be doubled is not sent again until a person says so.
    return tries.wasSent && (done.length > tries.byOthers || wouldDuplicate)
      ? { result: 'cannot-tell', reason: `${reason} Continuing looks again, and sends only what is missing.` }
      : { result: 'not-done', reason };
  }

  return { send, probe };
}

/** What is still to be sent, and the indexes of what is not. It throws if someone else has written something else. */
function byStatus({ subject, changes }: Wanted, look?: Look): { look: Look; pending: Change[]; done: number[] } {
  if (!look) throw new StepRefused(`Someone deleted ${subject} meanwhile.`);
  const statuses = changes.map(look.statusOf);
  const having = (status: ChangeStatus): Change[] => changes.filter((_, index) => statuses[index] === status);
  const overtaken = having('overtaken');
  if (overtaken.some(({ path }) => path.length === 0))
    throw new StepRefused(`The ${subject} changed after this repair was confirmed. Prepare the repair again.`);
  if (overtaken.length > 0) throw new StepRefused(`Someone changed ${pathsIn(overtaken, subject)} meanwhile.`);
  return { look, pending: having('pending'), done: [...statuses.keys()].filter((at) => statuses[at] === 'done') };
}

/** Unless an earlier try arrived, someone else made the change, and that is not this repair's to take back. */
function needlessEnd({ whenDone, isOurs }: Look, { wasSent, isInDoubt }: Tries): Done {
  return isOurs || wasSent || isInDoubt
    ? { note: 'The earlier try had arrived.', ...whenDone }
    : { note: 'It was so already, and nothing was sent.', outputs: { ...whenDone?.outputs, ...NOT_SENT } };
}

const MOST_NAMED = 3;

/** `items › a, items › b, items › c and 2 more of dictionary “flags”`. */
export function pathsIn(changes: readonly Change[], subject: string): string {
  const named = changes.slice(0, MOST_NAMED).map(({ path }) => formatPath(path));
  const more = changes.length - named.length;
  return `${named.join(', ')}${more > 0 ? ` and ${more} more` : ''} of ${subject}`;
}
