// How enrollments, and the workflow steps that point at them, are read.

import { oncePerObject } from '../../../core/collections.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import { CERTIFICATE_EXPIRING } from '../../kit/findings/certificate-expiry.ts';
import type { LiveObject, PlainResource } from '../../kit/read/plain.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import { type Enrollment, enrollmentsOf, findEnrollment } from './api.ts';
import { servedFor } from './deployments.ts';
import { valuesOf } from './fields.ts';
import { stuckChange } from './findings.ts';
import { inState, namesOf, numberOf, unitOf } from './ids.ts';

export const NOT_READ_YET =
  "CPS allows few requests, so its certificates are read in turns. This one's is still to come.";

const KINDS: Readonly<Record<string, string>> = { dv: 'dv-enrollment', 'third-party': 'third-party-enrollment' };

const byId = oncePerObject((all: readonly Enrollment[]) => new Map(all.map((one) => [one.id, one])));

/** With those of its contract. Only a direct read can say that it is gone. */
async function enrollmentOf(resource: Resource, context: ReadContext): Promise<[Enrollment, Enrollment[]] | undefined> {
  const owner = inState(context.fleet).byId.get(resource.id) ?? resource;
  const contract = textAt(owner.fields, 'contract_id');
  const all = contract ? await enrollmentsOf(contract, context) : [];
  const listed = byId(all).get(numberOf(resource));
  if (listed) return [listed, all];
  const found = await findEnrollment(numberOf(resource), context);
  return found && [found, [...all, found]];
}

export const ENROLLMENT: PlainResource = {
  async read(resource, context): Promise<LiveObject | undefined> {
    const [enrollment, all = []] = (await enrollmentOf(resource, context)) ?? [];
    if (!enrollment) return undefined;
    const known = inState(context.fleet).knownFindings.get(resource.id) ?? [];
    const isWarned = known.some(({ rule }) => rule === CERTIFICATE_EXPIRING);
    const [{ certificates, isWhole }, stuck] = await Promise.all([
      servedFor(enrollment.names, all, isWarned, context),
      stuckChange(enrollment, context),
    ]);
    return {
      values: valuesOf(enrollment, keysAt(resource.fields, 'sans')),
      findings: [...(isWhole ? certificates.expiryOf(resource.id, context.clock.now()) : []), ...stuck],
      notCompared: isWhole
        ? []
        : [{ path: [], rules: [CERTIFICATE_EXPIRING], reason: `Not checked: when it expires. ${NOT_READ_YET}` }],
    };
  },
  describe: (fields) => ({ name: textAt(fields, 'common_name'), hostnames: namesOf({ fields }) }),
  whyNoRepair: 'A change to an enrollment takes hours or days, and may order a new certificate. Run an apply.',
};

/** A step leaves nothing of its own at Akamai, so it is there for as long as its enrollment is. */
function workflowStep(notCompared: LiveObject['notCompared']): PlainResource {
  return {
    read: async (resource, context) =>
      (await enrollmentOf(resource, context)) && { values: { enrollment_id: numberOf(resource) }, notCompared },
  };
}

export const VALIDATION = workflowStep([]);

export const UPLOAD = workflowStep([
  {
    path: ['certificates'],
    reason: 'The uploaded certificates are not compared with those on production, which may lag by days.',
  },
]);

/** The provider has no type for the other kinds of validation. */
export async function list(context: ReadContext): Promise<Listing['items']> {
  const ofContract = async (contract: string): Promise<Listing['items']> =>
    (await enrollmentsOf(contract, context)).flatMap(({ id, csr, validationType }) => {
      const kind = KINDS[validationType];
      return kind ? { id: unitOf(id), fullId: `${id},${contract}`, kind, name: csr.cn, serving: 'not-applicable' } : [];
    });
  return (await Promise.all(inState(context.fleet).contracts.map(ofContract))).flat();
}
