import type { Finding } from '../../../core/diff/finding.ts';
import { quoted } from '../../../core/text/words.ts';
import { type Group, isSameValue, keysAt, numberAt, type Path, valueAt } from '../../../core/value/value.ts';

export const DROPPED_FROM_DIRECTOR = 'fastly/backend-dropped-from-director';
export const NO_USABLE_BACKEND = 'fastly/director-without-backend';

const LOOK_BACK = 10;

export interface Membership {
  director: string;
  backend: string;
}

export function membershipPath({ director, backend }: Membership): Path {
  return ['director', director, 'backends', backend];
}

export function membershipAt([block, director, field, backend]: Path): Membership | undefined {
  return block === 'director' && field === 'backends' && director && backend ? { director, backend } : undefined;
}

export function membersOf(version: Group, director: string): string[] {
  return keysAt(version, 'director', director, 'backends');
}

export function membershipsIn(version: Group): Membership[] {
  return keysAt(version, 'director').flatMap((director) =>
    membersOf(version, director).map((backend) => ({ director, backend })),
  );
}

export function weightOf(version: Group, backend: string): number {
  return numberAt(version, 'backend', backend, 'weight') ?? 0;
}

export function emptyDirectors(served: Group): Finding[] {
  return keysAt(served, 'director')
    .filter((director) => !membersOf(served, director).some((backend) => weightOf(served, backend) > 0))
    .map((director) => ({
      rule: NO_USABLE_BACKEND,
      severity: 'high',
      path: ['director', director],
      covers: [
        { path: ['director', director] },
        ...membersOf(served, director).map((backend) => ({ path: ['backend', backend, 'weight'] })),
      ],
      title: `Director ${quoted(director)} has no usable backend`,
      message: `Director ${quoted(director)} has no backend with a weight above 0, so any request sent to it fails.`,
      acceptable: true,
    }));
}

interface VersionLine {
  served: Group;
  /** The served version's number, then the versions that it descends from. */
  numbers: number[];
  read(version: number): Promise<Group>;
  /** They stay for as long as they hold, even once the version that shows the cause is too far back. */
  known: readonly Finding[];
}

/**
 * Backends that left their director in the very version that changed them. Old providers changed a backend by
 * deleting and recreating it, which cuts its membership. One taken out with no other change was meant to go.
 */
export async function droppedBackends({ served, numbers, read, known }: VersionLine): Promise<Finding[]> {
  const directors = keysAt(served, 'director');
  if (directors.length === 0) return [];
  const members = new Set(membershipsIn(served).map(({ backend }) => backend));
  const unexplained = new Set(
    keysAt(served, 'backend').filter((backend) => weightOf(served, backend) > 0 && !members.has(backend)),
  );

  const findings = known.filter(({ rule, path }) => {
    const membership = rule === DROPPED_FROM_DIRECTOR && membershipAt(path);
    return membership && unexplained.has(membership.backend) && directors.includes(membership.director);
  });
  for (const { path } of findings) unexplained.delete(membershipAt(path)?.backend ?? '');

  let after = served;
  for (const [index, earlier] of numbers.slice(1, LOOK_BACK + 1).entries()) {
    if (unexplained.size === 0) break;
    const before = await read(earlier);
    for (const backend of unexplained) {
      const left = keysAt(before, 'director').filter((director) => membersOf(before, director).includes(backend));
      const [was, became] = [before, after].map((version) => valueAt(version, 'backend', backend));
      if (left.length === 0 && was !== undefined) continue;
      unexplained.delete(backend);
      if (was === undefined || isSameValue(was, became)) continue;
      const remaining = left.filter((director) => directors.includes(director));
      findings.push(...remaining.map((director) => dropped({ director, backend }, numbers[index] ?? earlier)));
    }
    after = before;
  }
  return findings;
}

function dropped(membership: Membership, version: number): Finding {
  const [backend, director] = [quoted(membership.backend), quoted(membership.director)];
  return {
    rule: DROPPED_FROM_DIRECTOR,
    severity: 'high',
    path: membershipPath(membership),
    title: `${backend} dropped from director ${director}`,
    message: `Backend ${backend} left director ${director} in v${version}, the same version that changed its settings. It still has a weight, but the director sends it no traffic.`,
    acceptable: true,
  };
}
