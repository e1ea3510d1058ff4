// Reads a profile by its lists, two round trips deep. A list that fails blinds only what it would have held.

import { NOT_COMPARED_YET } from '../../../core/diff/outage.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import { type Group, keysAt, textAt } from '../../../core/value/value.ts';
import type { ArmClient } from '../api/client.ts';
import type { ArmObject } from '../api/schemas.ts';
import { SHAPES } from '../fields/layouts.ts';
import { dig, isOpen } from '../fields/places.ts';
import { flatten } from '../fields/read.ts';
import { NEWER, type Unmodelled, unmodelledIn } from '../fields/unread.ts';
import { type ArmId, childId, KINDS, type Kind, kindsUnder, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { EditableProfile, type Part, type Profile, STEERING } from '../profile.ts';
import { type CertificateFacts, certificateFactsOf } from './certificates.ts';
import { notUnderstood, type ReadObject, readObject } from './read-object.ts';

export interface LivePart extends Part, Pick<ReadObject, 'fault' | 'listed'> {
  /** Its fields, masked wherever its state is. Anything that is displayed comes from here. */
  shown: Group;
  provisioning: string;
  /** What it has that no field records. Looked for only where a repair would need to know. */
  unmodelled?: Unmodelled[];
  certificate?: CertificateFacts;
}

/** What could not be read: the objects of one kind under a parent, or just the one with `key`. */
export interface Gap {
  kind: Kind;
  parent?: ArmId;
  key?: string;
  reason: string;
}

export interface Live {
  parts: Profile<LivePart>;
  gaps: Gap[];
}

export interface StateAndLive {
  declared: Profile<Declared>;
  live: Live;
}

export interface ProfileSource {
  client: Pick<ArmClient, 'get' | 'children'>;
  declared: Profile<Declared>;
  mask: Mask;
  /** Left out, every kind is read. The others are gaps. */
  kinds?: readonly Kind[];
  /** A plan may be made from it. */
  isForRepair?: boolean;
}

/** Findings about other parts rest on these, so a part is no use without them. */
const RELIED_ON = [...STEERING, 'host_name', 'is_batch', 'actions', 'rule'];

/** `listed` saves a read of the root. */
export async function readLive(root: ArmId, reading: ProfileSource, listed?: ArmObject): Promise<Live> {
  const { client, declared, mask, kinds, isForRepair } = reading;
  const parts: LivePart[] = [];
  const gaps: Gap[] = [];

  async function take(id: ArmId, known?: ArmObject): Promise<void> {
    try {
      const isBatch = dig(known?.properties, ['batchMode']) === true;
      const state = declared.get(id);
      const layout = state?.layout ?? (isBatch ? 'batch-rule-set' : id.kind);
      const isWhole = isOpen(known?.properties) && (layout !== 'batch-rule-set' || known.properties.rules);
      const arm = isWhole ? known : await client.get(id);
      if (!arm) return;
      const { unread, ...read } = readObject(id, layout, arm, mask);
      if (unread.some((name) => RELIED_ON.includes(name))) throw new Failure(read.fault);
      const shown = maskPaths(read.fields, state?.owner.secretPaths ?? [], mask);
      const isWanted = !read.fault && (isForRepair || keysAt(state?.fields, NEWER).length > 0);
      const unmodelled = isWanted ? unmodelledIn(SHAPES[layout].fields, flatten(arm)) : undefined;
      parts.push({ id, layout, ...read, shown, unmodelled, certificate: certificateFactsOf(id, arm) });
      if (!isBatch) await Promise.all(kindsUnder(id.kind).map((kind) => list(id, kind)));
    } catch (error) {
      gaps.push({ kind: id.kind, parent: id.parent, key: id.key, reason: explain(error) });
    }
  }

  async function list(parent: ArmId, kind: Kind): Promise<void> {
    try {
      if (kinds && !kinds.includes(kind)) throw new Failure(NOT_COMPARED_YET);
      const items = await client.children(parent, kind);
      const listed = items.flatMap((item) => {
        const name = item.id.split('/').at(-1) || item.name;
        return name ? [{ id: childId(parent, kind, name), item }] : [];
      });
      const keys = new Set(listed.map(({ id }) => id.key));
      const absent = declared.childrenOf(parent, kind).flatMap(({ id }) => (keys.has(id.key) ? [] : id));
      const isNamed = listed.length === items.length;
      if (isNamed) await confirmAbsences(parent, kind, absent);
      else gaps.push({ kind, parent, reason: unnamedIn(parent, kind) });
      // Any of those that are absent may be the one that has no name.
      await Promise.all([
        ...listed.map(({ id, item }) => take(id, item)),
        ...(isNamed ? [] : absent.map((id) => take(id))),
      ]);
    } catch (error) {
      gaps.push({ kind, parent, reason: explain(error) });
    }
  }

  /** Only Azure's own 404 shows that something is gone. A list that leaves out what exists is no list to go by. */
  async function confirmAbsences(parent: ArmId, kind: Kind, absent: readonly ArmId[]): Promise<void> {
    const found = await Promise.all(absent.map((id) => client.get(id)));
    if (found.some(Boolean))
      throw new Failure(`Azure left something that exists out of the ${KINDS[kind].segment} of ${titleOf(parent)}.`);
  }

  await take(root, listed);
  // Answers come in any order, and equal profiles must give equal reports.
  parts.sort((a, b) => a.id.key.localeCompare(b.id.key));
  gaps.sort((a, b) => a.reason.localeCompare(b.reason));
  return { parts: new EditableProfile(parts), gaps };
}

function unnamedIn(parent: ArmId, kind: Kind): string {
  const { segment } = KINDS[kind];
  return notUnderstood(`list the ${segment} of ${titleOf(parent)}`, kind, 'an item has neither id nor name');
}

/** One list for each kind under each parent, and one read for each WAF policy. */
export function callsToRead(declared: Profile<Declared>): number {
  const lists = declared.all.reduce((sum, { id }) => sum + kindsUnder(id.kind).length, 0);
  return lists + declared.ofKind('security-policy', 'firewall-policy').length;
}

/** Why it is not known whether `id` exists. */
export function gapAt(live: Live, id: ArmId): Gap | undefined {
  if (live.parts.has(id)) return undefined;
  const hides = ({ kind, parent, key = id.key }: Gap): boolean =>
    kind === id.kind && parent?.key === id.parent?.key && key === id.key;
  return live.gaps.find(hides) ?? (id.parent && gapAt(live, id.parent));
}

export function gapAmong({ gaps }: Live, ...kinds: Kind[]): Gap | undefined {
  return gaps.find(({ kind }) => kind === 'profile' || kinds.includes(kind));
}

export function gapUnder(live: Live, parent: ArmId): Gap | undefined {
  return live.gaps.find((gap) => gap.parent?.key === parent.key) ?? gapAt(live, parent);
}

export function isBusy(provisioning: string | null | undefined): boolean {
  return ['Creating', 'Updating', 'Deleting'].includes(provisioning ?? '');
}

/** The host name of a custom domain or an endpoint, unless it is masked or gone. */
export function hostName(host: ArmId, { parts }: Live): string {
  return textAt(parts.get(host)?.shown, 'host_name') || host.name;
}
