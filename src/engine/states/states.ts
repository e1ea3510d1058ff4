import { FORCE_HINT, type StateView } from '../../api/sources.ts';
import type { Identity } from '../../core/access.ts';
import type { AuditEntry } from '../../core/audit.ts';
import { count, quotedList } from '../../core/text/words.ts';
import type { StateRecord } from '../../store/states.ts';
import { approvalLabelsAmong, labelsOf, type Policy } from '../access/policy.ts';
import { Refusal, refuseAsInvalid, requireFileName } from '../refusal.ts';
import type { Reviews } from '../review/reviews.ts';
import type { Deps } from '../runtime/deps.ts';
import { givesLabels } from './ownership.ts';
import type { ParsedState } from './parse-state.ts';
import { isPlan } from './resources.ts';
import { isPushed, PUSH_SOURCE, revisionOf, type State, warningsOf } from './state-set.ts';
import { recordOf } from './state-tracker.ts';
import { suspicionOf, whyOlder } from './suspicion.ts';

interface StatesDeps
  extends Deps<
    'stateReader' | 'stateTracker' | 'pushedStates' | 'store' | 'clock' | 'policy' | 'rescan' | 'planReports'
  > {
  reviews: Reviews;
}

/** Who decides about a state, and why. */
export interface Decision {
  actor: string;
  reason: string;
  isAdmin?: boolean;
}

export interface PushOptions {
  isForced?: boolean;
  /** The plan was made with a refresh. */
  isRefreshed?: boolean;
  /** The plan is of code that has not been merged, so it reports nothing. */
  isProposal?: boolean;
}

const PAST_TENSE = { accept: 'accepted', forget: 'forgotten', remove: 'removed' };

const HOW_TO_FORCE = `The earlier copy stays. Push the current state, or if you mean this one, as after a destroy or a rollback, ${FORCE_HINT}.`;

export function actionFor(state: State): StateView['action'] {
  if (state.condition) return state.condition === 'vanished' ? 'forget' : 'accept';
  return isPushed(state) ? 'remove' : undefined;
}

/** Where people and pipelines hand in a state, or say what to do about one. */
export class States {
  readonly #deps: StatesDeps;

  constructor(deps: StatesDeps) {
    this.#deps = deps;
  }

  /** The state, masked. Its bytes go no further than this. */
  async read(name: string, bytes: Uint8Array): Promise<ParsedState> {
    requireFileName(name);
    const { stateReader } = this.#deps;
    const read = await stateReader.parse(bytes, name).catch(refuseAsInvalid);
    if (!isPlan(read)) return read;
    return {
      ...(await stateReader.parse(bytes, name, { asPlan: true }).catch(refuseAsInvalid)),
      reported: read.reported,
    };
  }

  /** Unless it is forced, a state that cannot follow the one of its name is refused. */
  async keep(
    name: string,
    { plan, reported, ...pushed }: ParsedState,
    sender: Identity,
    { isForced, isRefreshed, isProposal }: PushOptions = {},
  ): Promise<ParsedState> {
    const { stateTracker, pushedStates, reviews, planReports } = this.#deps;
    const { states } = stateTracker.latest ?? (await stateTracker.load());
    if (states.some((state) => state.name === name && !isPushed(state))) {
      throw new Refusal('conflict', 'A source already has a state of that name. Give this one another.');
    }
    let [content, overridden] = [pushed, ''];
    await stateTracker.amend(name, async (record) => {
      const holdsServices = record?.holdings?.some(({ hasLeft }) => !hasLeft) ?? false;
      const cause = suspicionOf(pushed, record, holdsServices)?.cause ?? whyOlder(pushed, await pushedStates.get(name));
      if (cause && !isForced) throw new Refusal('conflict', `${cause} ${HOW_TO_FORCE}`);
      if (cause) overridden = `. Forced: ${cause}`;
      content = await pushedStates.put(name, pushed);
      return recordOf({ name, source: PUSH_SOURCE.name, content }, record);
    });
    const summary = `${name}: ${content.format}, ${count(content.resources.length, 'supported resource')}${overridden}`;
    const submission = plan && { ...plan, format: pushed.format, stored: pushed.resources };
    const aboutPlan = submission ? await reviews.notePushed(name, submission, sender) : [];
    await this.#done(name, { actor: sender.name, action: 'state.pushed', summary });
    const arrived = reported && !isProposal && { name, plan: reported, digest: pushed.digest, isRefreshed };
    if (arrived) aboutPlan.push(...(await planReports.take(arrived)));
    const kept = stateTracker.latest?.states.find((state) => state.name === name);
    return { ...content, warnings: [...warningsOf({ ...kept, content }), ...aboutPlan] };
  }

  /** Does what `actionFor` says, to the state as it was last shown. */
  async settle(name: string, decision: Decision, revision?: string): Promise<void> {
    const { stateTracker, pushedStates } = this.#deps;
    const state = stateTracker.latest?.states.find((candidate) => candidate.name === name);
    if (!state) throw new Refusal('not-found', 'There is no such state.');
    if (revision !== undefined && revision !== revisionOf(state))
      throw new Refusal('conflict', 'The state has changed since it was shown. Look at it again.');
    const action = actionFor(state);
    if (!action) throw new Refusal('conflict', 'There is nothing to accept about this state now.');

    await stateTracker.amend(name, async (record) => {
      if (action === 'accept') return recordOf(state, record);
      this.#requireMayForget(record, decision);
      if (action === 'remove') await pushedStates.remove(name);
      return undefined;
    });
    const { actor, reason } = decision;
    const summary = [name, state.fault].filter(Boolean).join(': ');
    await this.#done(name, { actor, action: `state.${PAST_TENSE[action]}`, summary, reason });
  }

  /** Takes a state's labels from the services that it no longer holds. What it still holds stays as it is. */
  async forget(name: string, decision: Decision): Promise<void> {
    const { stateTracker } = this.#deps;
    const former = (await stateTracker.load()).formerStates?.find((state) => state.name === name);
    if (!former) throw new Refusal('not-found', 'No service has left a state of that name.');
    await stateTracker.amend(name, async (record) => {
      this.#requireMayForget(record, decision);
      return record && { ...record, holdings: record.holdings?.filter(({ hasLeft }) => !hasLeft) };
    });
    const { actor, reason } = decision;
    const summary = `${name}: it last held ${quotedList(former.services)}`;
    await this.#done(name, { actor, action: 'state.forgotten', summary, reason });
  }

  #requireMayForget(record: StateRecord | undefined, { isAdmin }: Decision): void {
    if (isAdmin || !record?.holdings?.some(givesLabels)) return;
    const reason = whyAdminOnly(record.name, this.#deps.policy);
    if (reason) throw new Refusal('forbidden', reason);
  }

  async #done(name: string, entry: Omit<AuditEntry, 'at' | 'service'>): Promise<void> {
    const { store, clock, stateTracker, rescan } = this.#deps;
    await store.audit.append({ ...entry, at: clock.now(), service: `state:${name}` });
    await stateTracker.load();
    rescan();
  }
}

/** Why only an admin may take a state's labels away. Otherwise one operator could do away with the need for a second. */
export function whyAdminOnly(name: string, policy: Policy): string | undefined {
  const [label] = approvalLabelsAmong(policy, labelsOf(policy, [name]));
  return label && `This state's label ${label} makes repairs wait for an approval, so only an admin can take it away.`;
}
