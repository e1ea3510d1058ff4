// What Driftline never writes at Akamai, and what to do instead.
import type { ResourceReport } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import type { Path } from '../../../core/value/value.ts';

const BY_KIND: Readonly<Record<string, string>> = {
  'edge-hostname': 'Edge hostnames are changed through another API, which Driftline does not write to. Run an apply.',
  'cp-code': 'CP codes are changed through another API, which Driftline does not write to. Run an apply.',
};

const BY_FIELD: Readonly<Record<string, string>> = {
  name: 'Property Manager cannot rename it, and an apply would replace it. Change the name in your code.',
  group_id: 'Its group decides who has access to it, so Driftline does not move it. Move it back in Control Center.',
  product_id: 'Neither Driftline nor an apply can change its product. Change it in Control Center, or in your code.',
  rule_format: 'Options of one rule format do not fit another, so it cannot be restored on its own. Run an apply.',
};

const GONE = 'Akamai no longer has it, and a new one would have another id than state knows. Run an apply.';

export function whyNotWritten({ kind, findings }: ResourceReport, [field]: Path): string | undefined {
  if (field === undefined) return findings.some(({ rule }) => rule === 'resource-missing') ? GONE : undefined;
  return own(BY_KIND, kind) ?? own(BY_FIELD, field);
}
