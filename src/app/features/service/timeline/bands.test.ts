import { expect, test } from 'vitest';
import type { Episode, Observation } from '../../../../core/episode/episode.ts';
import type { Hold } from '../../../../core/episode/hold.ts';
import { phasesOf } from './bands.ts';

const episode: Episode = {
  id: 'e',
  subject: 's',
  resource: 'r',
  address: 'fastly_service_vcl.shop',
  problem: { type: 'difference', kind: 'changed', path: ['default_ttl'], severity: 'low' },
  severity: 'low',
  openedAt: 10,
  lastSeenAt: 100,
};

const watched: Observation[] = [{ from: 0, to: 100, health: 'drifted' }];

function drawn(changes: Partial<Episode>, observed: Observation[], holds: Hold[] = []): string[] {
  return phasesOf({ ...episode, ...changes }, observed, { now: 100, holds }).map(
    ({ from, to, texture }) => `${from}-${to} ${texture}`,
  );
}

test('failed reads and time without a read are one gap inside an episode', () => {
  const observed: Observation[] = [
    { from: 0, to: 20, health: 'drifted' },
    { from: 20, to: 30, health: 'unknown' },
    { from: 40, to: 60, health: 'drifted', isReconstructed: true },
    { from: 60, to: 90, health: 'drifted' },
  ];
  expect(drawn({}, observed)).toEqual(['10-20 solid', '20-40 gap', '40-60 reconstructed', '60-90 solid', '90-100 gap']);
});

test('an episode is provisional, absorbed and held only for as long as it was', () => {
  const hold: Hold = {
    id: 'h',
    service: '*',
    path: [],
    summary: '',
    owner: 'Dana',
    reason: 'Sale',
    until: 'change',
    placedAt: 80,
    placedBy: 'Dana',
  };
  expect(drawn({ provisionalUntil: 20, absorbedAt: 50, hold: 'h' }, watched, [hold])).toEqual([
    '10-20 provisional',
    '20-50 solid',
    '50-80 absorbed',
    '80-100 held',
  ]);
});

test('an episode that has only just opened is drawn', () => {
  expect(drawn({ openedAt: 100, provisionalUntil: 700 }, watched)).toEqual(['100-100 provisional']);
});
