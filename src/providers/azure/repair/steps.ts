import { unique } from '../../../core/collections.ts';
import type { Step } from '../../../core/repair/step.ts';
import { quoted } from '../../../core/text/words.ts';
import { HOUR, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { isWithin } from '../../../core/value/value.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { type ArmId, rootOf, titleOf } from '../ids.ts';
import { DEFAULT_DOMAIN, DOMAINS, type Part, referencesOf, ruleSetOrderIn } from '../profile.ts';
import type { Edit } from './edits.ts';
import { changesIn } from './edits.ts';
import { sealOf } from './intents.ts';
import { unmodelledLost } from './losses.ts';
import type { Move } from './planner.ts';
import type { SettledProfile } from './settled.ts';
import { spelled } from './settled.ts';

const WAIT = { everyMs: 2 * SECOND, forMs: 30 * MINUTE };
/** Deleting a domain can take hours. */
const LONG_WAIT = { ...WAIT, forMs: 12 * HOUR };

type Known = Pick<SettledProfile, 'declared' | 'live' | 'mask'>;

/** Each write is followed to its end before the next, since the service copes badly with concurrent ones. */
export function stepsFor(moves: readonly Move[], known: Known): Step[] {
  return moves.flatMap((move, index) => writeAndWait(`write-${index + 1}`, move, known));
}

export function awaitIdle({ id, layout }: Part, index: number): Step {
  return {
    id: `idle-${index + 1}`,
    summary: `Wait for the change that is already under way on ${titleOf(id)}`,
    call: `GET ${shortPath(id)}`,
    intent: { op: 'await-idle', id: id.path, layout },
    wait: WAIT,
  };
}

function writeAndWait(name: string, move: Move, known: Known): Step[] {
  const { id, from, to } = move;
  const layout = (to ?? from)?.layout ?? id.kind;
  // Terraform notices a reference whose name is in another case.
  const pathOf = (one: ArmId): string => spelled(known, one).path;
  const changes = changesIn(move, known);
  const loses = unmodelledLost(id, changes, known);
  const object = { id: to ? pathOf(id) : id.path, layout };
  const write = {
    ...object,
    changes: { changes },
    seal: from ? sealOf(layout, from.fields, known.mask, to && changes) : null,
    ...(loses.length > 0 && { loses }),
    ...(to && { references: referencesOf(to).map(pathOf) }),
    ...(to && id.kind === 'route' && { ruleSetOrder: ruleSetOrderIn(from?.fields) }),
  };
  const awaited = { ...object, operation: { step: name, output: 'operation' } };
  return [
    {
      id: name,
      summary: summaryOf(move, changes),
      call: `${to ? 'PUT' : 'DELETE'} ${shortPath(id)}`,
      takesEffect: true,
      intent: { op: to ? 'put' : 'delete', ...write },
    },
    {
      id: `${name}-done`,
      summary: to ? `Wait for Azure, then read ${titleOf(id)} back` : `Wait until ${titleOf(id)} is gone`,
      call: `GET ${shortPath(id)}`,
      intent: to ? { op: 'await-put', ...awaited, changes: { changes } } : { op: 'await-delete', ...awaited },
      wait: !to && id.kind === 'custom-domain' ? LONG_WAIT : WAIT,
    },
  ];
}

function summaryOf({ id, from, to, isDetour }: Move, edits: readonly Edit[]): string {
  const retrying = id.kind === 'custom-domain' ? ', trying again while Azure still holds a reference to it' : '';
  if (!to) return `Delete ${titleOf(id)}${retrying}`;
  if (!from) return `Create ${titleOf(id)}`;
  if (isDetour) return `Move ${titleOf(id)} out of another route's way`;
  return `Update ${titleOf(id)}: ${unique(edits.map(inWords)).join(', ')}`;
}

/** Domain changes are spelled out, since their order is what an operator checks. */
function inWords({ path, to }: Edit): string {
  const [field = '', member] = path;
  const domain = field === DOMAINS ? member : isWithin(path, PROTECTED_DOMAINS) && path[PROTECTED_DOMAINS.length];
  if (domain) return to === undefined ? `take ${quoted(domain)} off` : `add ${quoted(domain)}`;
  return field === DEFAULT_DOMAIN ? `switch the default domain ${to ? 'on' : 'off'}` : field;
}

function shortPath(id: ArmId): string {
  return `…/${id.path.slice(rootOf(id).path.lastIndexOf('/') + 1)}`;
}
