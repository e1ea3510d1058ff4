import { expect, test } from 'vitest';
import { covers } from './holding.ts';

const service = { provider: 'cdn', id: '1', name: 'shop' };
const critical = (subject) => ({
  subject,
  problem: { type: 'finding', rule: subject, path: [], severity: 'critical' },
});

test('a hold on an outage and a lesser problem does not silence the lesser one once it is an outage', () => {
  const hold = { service: 'cdn:1', path: [], subject: 'off', others: ['slow'], outages: ['off'] };

  expect(covers(hold, service, critical('off'))).toBe(true);
  expect(covers(hold, service, critical('slow'))).toBe(false);
});
