// What is wrong with the certificates of a property's hostnames, where no enrollment in state tells of it.

import { unique } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { Failure } from '../../../core/failure.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { ServiceCheck } from '../../kit/family.ts';
import { CERTIFICATE_EXPIRING, namesCovering } from '../../kit/findings/certificate-expiry.ts';
import { lostCertificates } from '../../kit/findings/lost-certificates.ts';
import { readRecently } from '../../kit/read/recently.ts';
import { enrollmentsOf } from './api.ts';
import { covering, servedFor } from './deployments.ts';
import { contractsOf, inState } from './ids.ts';
import { NOT_READ_YET } from './read.ts';

const WITHOUT_TLS = 'akamai/domain-without-tls';

export const CERTIFICATE_CHECK: ServiceCheck = {
  what: 'the certificates of its hostnames',
  rules: [CERTIFICATE_EXPIRING, WITHOUT_TLS],
  async findings(service, report, context): Promise<Finding[]> {
    const hostnames = unique(service.resources.flatMap(hostnamesOnCps)).sort();
    const [contract] = contractsOf(service.resources);
    if (hostnames.length === 0 || !contract || report.serving === 'no') return [];
    const enrollments = await readRecently(`contract ${contract}`, () => enrollmentsOf(contract, context), context);
    const { byId, names } = inState(context.fleet);
    const { findings: lost } = await lostCertificates(
      service,
      {
        rule: WITHOUT_TLS,
        all: hostnames,
        // An enrollment is only the request, so the edge may serve its last certificate for a while yet.
        severity: 'high',
        // One in state tells of its own loss.
        isSecured: (name) =>
          covering([name], enrollments).length > 0 || namesCovering(name).some((one) => names.has(one)),
      },
      context,
    );
    const isWarned = service.knownFindings.some(({ rule }) => rule === CERTIFICATE_EXPIRING);
    const { certificates, isWhole } = await servedFor(hostnames, enrollments, isWarned || lost.length > 0, context);
    if (!isWhole) throw new Failure(NOT_READ_YET);
    return [...certificates.expiriesFor(hostnames, (id) => byId.has(id), context.clock.now()), ...lost];
  },
};

/** The others have a default certificate, or one of the Cloud Certificate Manager. */
export function hostnamesOnCps({ fields }: Resource): string[] {
  return keysAt(fields, 'hostnames').filter(
    (name) => (textAt(fields, 'hostnames', name, 'cert_provisioning_type') || 'CPS_MANAGED') === 'CPS_MANAGED',
  );
}
