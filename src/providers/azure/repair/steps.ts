import { unique } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Step } from '../../../core/repair/step.ts';
import { quoted } from '../../../core/text/words.ts';
import { HOUR, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { isWithin } from '../../../core/value/value.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import { type ArmId, rootOf, titleOf } from '../ids.ts';
import { DEFAULT_DOMAIN, DOMAINS, type Part, referencesOf, ruleSetOrderIn } from '../profile.ts';
import { changesIn } from './changes.ts';
import type { Edit } from './edits.ts';
import { sealOf } from './intents.ts';
import { unmodelledLost } from './losses.ts';
import type { Move } from './planner.ts';
import type { SettledProfile } from './settled.ts';

const WAIT = { everyMs: 2 * SECOND, forMs: 30 * MINUTE };
/** Deleting a domain can take hours. */
const LONG_WAIT = { ...WAIT, forMs: 12 * HOUR };

export interface Spelling extends Pick<SettledProfile, 'declared' | 'live' | 'mask'> {
  /** Terraform notices a reference whose name is in another case. */
  spell(id: ArmId): ArmId;
}

/** Each write is followed to its end before the next, since the service copes badly with concurrent ones. */
export function stepsFor(moves: readonly Move[], spelling: Spelling): Step[] {
  return moves.flatMap((move, index) => {
    const { from, to } = move;
    const name = `write-${index + 1}`;
    if (to) return writing(name, { ...move, to }, spelling);
    return from ? deleting(name, from, spelling) : [];
  });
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

function writing(name: string, move: Move & { to: Part }, spelling: Spelling): Step[] {
  const { id, from, to, isDetour } = move;
  const { mask, spell } = spelling;
  const edits = changesIn(move, spelling);
  const object = { id: spell(id).path, layout: to.layout, changes: { changes: edits } };
  return [
    {
      id: name,
      summary: isDetour ? `Move ${titleOf(id)} out of another route's way` : summaryOf(id, edits),
      call: `PUT ${shortPath(id)}`,
      takesEffect: true,
      intent: {
        op: 'put',
        ...object,
        seal: from ? sealOf(to.layout, from.fields, mask, edits) : null,
        references: referencesOf(to).map((reference) => spell(reference).path),
        ...(id.kind === 'route' && { ruleSetOrder: ruleSetOrderIn(from?.fields) }),
        ...loses(id, edits, spelling),
      },
    },
    {
      id: `${name}-done`,
      summary: `Wait for Azure, then read ${titleOf(id)} back`,
      call: `GET ${shortPath(id)}`,
      intent: { op: 'await-put', ...object, operation: { step: name, output: 'operation' } },
      wait: WAIT,
    },
  ];
}

function summaryOf(id: ArmId, edits: readonly Edit[]): string {
  if (edits.some(({ path }) => path.length === 0)) return `Create ${titleOf(id)}`;
  return `Update ${titleOf(id)}: ${unique(edits.map(inWords)).join(', ')}`;
}

/** Domain changes are spelled out, since their order is what an operator checks. */
function inWords({ path, to }: Edit): string {
  const [field = '', member] = path;
  const domain = field === DOMAINS ? member : isWithin(path, PROTECTED_DOMAINS) && path[PROTECTED_DOMAINS.length];
  if (domain) return to === undefined ? `take ${quoted(domain)} off` : `add ${quoted(domain)}`;
  return field === DEFAULT_DOMAIN ? `switch the default domain ${to ? 'on' : 'off'}` : field;
}

function deleting(name: string, from: Part, spelling: Spelling): Step[] {
  const { id, layout, fields } = from;
  const changes = { changes: changesIn({ id, from }, spelling) };
  const isDomain = id.kind === 'custom-domain';
  return [
    {
      id: name,
      summary: `Delete ${titleOf(id)}${isDomain ? ', trying again while Azure still holds a reference to it' : ''}`,
      call: `DELETE ${shortPath(id)}`,
      takesEffect: true,
      intent: {
        op: 'delete',
        id: id.path,
        layout,
        changes,
        seal: sealOf(layout, fields, spelling.mask),
        ...loses(id, changes.changes, spelling),
      },
    },
    {
      id: `${name}-done`,
      summary: `Wait until ${titleOf(id)} is gone`,
      call: `GET ${shortPath(id)}`,
      intent: { op: 'await-delete', id: id.path, layout, operation: { step: name, output: 'operation' } },
      wait: isDomain ? LONG_WAIT : WAIT,
    },
  ];
}

function loses(id: ArmId, changes: readonly Change[], spelling: Spelling): { loses?: string[] } {
  const properties = unmodelledLost(id, changes, spelling);
  return properties.length > 0 ? { loses: properties } : {};
}

function shortPath(id: ArmId): string {
  return `…/${id.path.slice(rootOf(id).path.lastIndexOf('/') + 1)}`;
}
