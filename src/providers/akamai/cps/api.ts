// The Certificate Provisioning System (CPS). Each of its calls names a version of its own media type.

import { z } from 'zod';
import { unique } from '../../../core/collections.ts';
import type { AllowedCall } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { hostname } from '../fields/tables.ts';

const ENROLLMENTS = ['cps', 'v2', 'enrollments'];

export const MEDIA_TYPES: Readonly<Record<AllowedCall, string>> = {
  'GET /cps/v2/enrollments': 'enrollments.v11',
  'GET /cps/v2/enrollments/*': 'enrollment.v11',
  'GET /cps/v2/enrollments/*/deployments/production': 'deployment.v8',
  'GET /cps/v2/enrollments/*/changes/*': 'change.v2',
};

const Names = z
  .array(z.string())
  .nullish()
  .transform((names) => (names ?? []).map(hostname));
const Flag = z.boolean().nullish();
const lastSegment = (location: string): string => location.split('/').at(-1) ?? '';

export const Enrollment = z
  .looseObject({
    location: z.string(),
    id: z.union([z.string(), z.number()]).optional(),
    validationType: z.string(),
    productionSlots: z.array(z.unknown()).nullish(),
    csr: z.looseObject({ cn: z.string().transform(hostname), sans: Names }),
    networkConfiguration: z.looseObject({
      dnsNameSettings: z.object({ cloneDnsNames: Flag }).nullish(),
      clientMutualAuthentication: z
        .object({
          setId: z.string().nullish(),
          authenticationOptions: z
            .object({ sendCaListToClient: Flag, ocsp: z.object({ enabled: Flag }).nullish() })
            .nullish(),
        })
        .nullish(),
    }),
    thirdParty: z.object({ excludeSans: Flag }).nullish(),
    pendingChanges: z.array(z.object({ location: z.string(), changeType: z.string().nullish() })).nullish(),
  })
  .transform(({ id, pendingChanges, ...enrollment }) => {
    const [change] = pendingChanges ?? [];
    return {
      ...enrollment,
      id: String(id ?? lastSegment(enrollment.location)),
      names: unique([enrollment.csr.cn, ...enrollment.csr.sans]),
      pending: change && { id: lastSegment(change.location), isRenewal: change.changeType === 'renewal' },
    };
  });
export type Enrollment = z.infer<typeof Enrollment>;

const Dated = z.object({ expiry: z.iso.datetime({ offset: true }).transform(Date.parse) });

const Deployed = z
  .object({
    networkConfiguration: z.object({ dnsNames: Names }).nullish(),
    primaryCertificate: Dated,
    multiStackedCertificates: z.array(Dated).nullish(),
  })
  .transform(({ networkConfiguration, primaryCertificate, multiStackedCertificates }) => ({
    names: networkConfiguration?.dnsNames ?? [],
    // Some clients are given each of them.
    expiresAt: Math.min(...[primaryCertificate, ...(multiStackedCertificates ?? [])].map(({ expiry }) => expiry)),
  }));

/** The SDK's answers are bare, and the specification's example is not. */
export const Deployment = z.union([
  Deployed,
  z.object({ production: Deployed.nullable() }).transform(({ production }) => production ?? undefined),
]);
export type Deployment = z.infer<typeof Deployed>;

export const ChangeStatus = z
  .object({
    statusInfo: z.object({ state: z.string() }),
    allowedInput: z.array(z.object({ type: z.string() })).nullish(),
  })
  .transform(({ statusInfo, allowedInput }) => ({
    hasFailed: statusInfo.state === 'error',
    awaits: allowedInput?.[0]?.type,
  }));
export type ChangeStatus = z.infer<typeof ChangeStatus>;

export const Enrollments = z.object({ enrollments: z.array(Enrollment) }).transform(({ enrollments }) => enrollments);

const apiOf = ({ http, answers }: ReadContext): ApiReader => new ApiReader(http, answers);

/** One pass reads it once. */
export function enrollmentsOf(contractId: string, context: ReadContext): Promise<Enrollment[]> {
  const key = `enrollments of ${contractId}`;
  const read = (): Promise<Enrollment[]> =>
    apiOf(context).read('list the certificate enrollments', Enrollments, ENROLLMENTS, { contractId });
  return context.once(key, () =>
    context.cache.confirmEmpty(key, read, ({ length }) => length === 0, { trustsFirst: true }),
  );
}

export function findEnrollment(id: string, context: ReadContext): Promise<Enrollment | undefined> {
  return context.once(`enrollment ${id}`, () =>
    apiOf(context).find('read the certificate enrollment', Enrollment, [...ENROLLMENTS, id]),
  );
}

export function findDeployment({ id }: Enrollment, context: ReadContext): Promise<Deployment | undefined> {
  const path = [...ENROLLMENTS, id, 'deployments', 'production'];
  return apiOf(context).find('read the certificate on production', Deployment, path);
}

export function findChange(
  { id }: Enrollment,
  change: string,
  context: ReadContext,
): Promise<ChangeStatus | undefined> {
  return apiOf(context).find("read the enrollment's pending change", ChangeStatus, [
    ...ENROLLMENTS,
    id,
    'changes',
    change,
  ]);
}
