import { AkamaiError, badRequest } from '../errors.ts';
import type { Call } from '../http/call.ts';
import type { SimulatedApi } from '../http/router.ts';
import { type Enrollment, type Enrollments, notFound } from './enrollments.ts';

const PREFIX = '/cps/v2';

/** Each call answers only in its own media type. */
function as(type: RegExp, answer: (call: Call) => object): (call: Call) => object {
  return (call) => {
    const [, asked = ''] = /^application\/vnd\.akamai\.cps\.(.+)\+json$/.exec(call.headers.get('accept') ?? '') ?? [];
    if (!type.test(asked)) throw new AkamaiError(406, `${PREFIX}/error-types/not-acceptable`, 'Name a media type.');
    return answer(call);
  };
}

export function cpsApi(enrollments: Enrollments): SimulatedApi {
  const inPath = ({ params }: Call): Enrollment => enrollments.get(Number(params.id));
  return {
    prefix: PREFIX,
    routes: {
      'GET /enrollments': as(/^enrollments\.v11$/, ({ url }) => {
        const contractId = url.searchParams.get('contractId');
        if (!contractId) throw badRequest('contractId is required.');
        return { enrollments: enrollments.of(contractId).map(enrollmentView) };
      }),
      'GET /enrollments/:id': as(/^enrollment\.v11$/, (call) => enrollmentView(inPath(call))),
      'GET /enrollments/:id/deployments/production': as(/^deployment\.v[78]$/, (call) => deploymentView(inPath(call))),
      'GET /enrollments/:id/changes/:change': as(/^change\.v2$/, (call) => {
        const { change } = inPath(call);
        if (change?.id !== Number(call.params.change)) throw notFound();
        const { state, awaits: type } = change;
        const [info, update] = ['info', 'update'].map((part) => `${call.url.pathname}/input/${part}/${type}`);
        const deploymentSchedule = { notBefore: null, notAfter: null };
        return {
          statusInfo: { state, status: state, description: '', error: null, deploymentSchedule },
          allowedInput: type ? [{ type, requiredToProceed: true, info, update }] : [],
        };
      }),
    },
  };
}

function enrollmentView({ id, request, expiresAt, change }: Enrollment): object {
  const location = `${PREFIX}/enrollments/${id}`;
  const slots = expiresAt === undefined ? [] : [id];
  return {
    ...{ id, location, ...request, assignedSlots: [id], productionSlots: slots, stagingSlots: slots },
    pendingChanges: change ? [{ location: `${location}/changes/${change.id}`, changeType: change.changeType }] : [],
  };
}

function deploymentView({ request, expiresAt }: Enrollment): object {
  if (expiresAt === undefined) throw notFound();
  const { dnsNameSettings, clientMutualAuthentication: _, ...network } = request.networkConfiguration;
  const expiry = new Date(expiresAt).toISOString().replace(/\.\d+/, '');
  return {
    ...{ ocspStapled: true, ocspUris: [], multiStackedCertificates: [] },
    networkConfiguration: { ...network, dnsNames: dnsNameSettings.dnsNames },
    primaryCertificate: { certificate: 'PEM', trustChain: 'PEM', signatureAlgorithm: 'SHA-256', expiry },
  };
}
