import { expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { planDocument, UNTIL_APPLY } from '../../mocks/shared/plan-document.ts';
import { jsonReview } from '../../src/cli/output/json-review.ts';
import { markdownReview } from '../../src/cli/output/markdown-review.ts';
import { textReview } from '../../src/cli/output/text-review.ts';
import { withoutRecomputed } from '../../src/core/review/recomputed.ts';
import { addressOf, changed, review } from '../support/review.ts';
import { createWorld } from '../support/world.ts';

const VCL = 'fastly_service_vcl';
const HEADER = { name: 'HSTS', action: 'set', type: 'response', destination: 'http.A', source: '"1"', regex: '' };

async function shopWith(attributes) {
  return changed([serviceResource((await createWorld()).account, 'shop')], VCL, attributes);
}

test.each([textReview, markdownReview])('hazards that are alike share their paragraph: %o', async (print) => {
  const { account } = await createWorld();
  const stored = [serviceResource(account, 'shop')];
  account.change('shop', { settings: { default_ttl: 5, default_host: 'hotfix.example.com', stale_if_error_ttl: 7 } });
  const live = [serviceResource(account, 'shop')];
  const output = print(await review(planDocument(live, stored, { stored })));
  expect(output.match(/was changed outside the code/g)).toHaveLength(3);
  expect(output.match(/The apply undoes that|If the change should stay/g)).toHaveLength(2);
});

test('what the provider only fills in again is left out for people, and stays in the JSON', async () => {
  const before = await shopWith({ header: [HEADER] });
  const edited = { ...HEADER, destination: 'http.B', regex: UNTIL_APPLY };
  const result = await review(
    planDocument(before, changed(before, VCL, { header: [edited, { ...edited, name: 'New' }] })),
  );
  expect(JSON.stringify(withoutRecomputed(result.changes[0]))).not.toContain('regex');
  expect(textReview(result)).toContain('destination');
  expect(textReview(result)).not.toContain('regex');
  expect(jsonReview(result)).toContain('regex');
});

test('an unknown value stays where it replaces one, or may come from another resource', async () => {
  const before = await shopWith({ header: [HEADER] });
  const textOf = async (header, options) =>
    textReview(
      await review(planDocument(before, changed(before, VCL, { header: [{ ...HEADER, ...header }] }), options)),
    );
  expect(await textOf({ source: UNTIL_APPLY })).toContain('HSTS › source');
  const references = { [addressOf(before[0])]: { header: ['random_id.pattern.hex'] } };
  expect(await textOf({ regex: UNTIL_APPLY }, { references })).toContain('HSTS › regex');
});
