// The enrollments of the Certificate Provisioning System, and what a person or the authority does to them.
import type { Clock } from '../../clock.ts';
import { AkamaiError } from '../errors.ts';
import { bare, CONTRACT_ID } from '../store.ts';

const DAY = 86_400_000;

const ADDRESS = {
  ...{ addressLineOne: '1 Quay Road', addressLineTwo: null, city: 'Leeds', region: 'West Yorkshire' },
  ...{ postalCode: 'LS1 1AA', country: 'GB', phone: '+44-113-496-0000' },
};
const contact = (firstName: string): Personal => ({
  ...{ ...ADDRESS, firstName, lastName: 'Private', title: 'Engineer', organizationName: 'Example' },
  email: `${firstName.toLowerCase()}@private.example`,
});

function requestFor([cn = '', ...others]: readonly string[], validationType: 'dv' | 'third-party'): EnrollmentRequest {
  const isDv = validationType === 'dv';
  return {
    ...{ validationType, ra: isDv ? 'lets-encrypt' : 'third-party', certificateType: isDv ? 'san' : 'third-party' },
    ...{ certificateChainType: 'default', signatureAlgorithm: isDv ? 'SHA-256' : null, changeManagement: false },
    csr: {
      cn,
      sans: [...others, cn],
      c: 'GB',
      st: 'West Yorkshire',
      l: 'Leeds',
      o: 'Example',
      ou: 'Web',
      preferredTrustChain: null,
    },
    networkConfiguration: {
      ...{ geography: 'core', secureNetwork: 'enhanced-tls', sniOnly: true, quicEnabled: false, ocspStapling: 'on' },
      ...{ mustHaveCiphers: 'ak-akamai-2020q1', preferredCiphers: 'ak-akamai-2020q1' },
      disallowedTlsVersions: ['TLSv1', 'TLSv1_1'],
      dnsNameSettings: { cloneDnsNames: true, dnsNames: [cn, ...others] },
      clientMutualAuthentication: null,
    },
    ...{ org: { ...ADDRESS, name: 'Example' }, adminContact: contact('Ada'), techContact: contact('Tom') },
    thirdParty: isDv ? null : { excludeSans: false },
  };
}

interface MutualAuthentication {
  setId: string;
  authenticationOptions: { sendCaListToClient: boolean; ocsp: { enabled: boolean } };
}

type Personal = Record<string, string | null>;

interface EnrollmentRequest extends Record<'org' | 'adminContact' | 'techContact', Personal> {
  validationType: string;
  ra: string;
  certificateType: string;
  certificateChainType: string;
  signatureAlgorithm: string | null;
  changeManagement: boolean;
  csr: { cn: string; sans: string[]; [other: string]: unknown };
  networkConfiguration: {
    dnsNameSettings: { cloneDnsNames: boolean; dnsNames: string[] };
    clientMutualAuthentication: MutualAuthentication | null;
    [other: string]: unknown;
  };
  thirdParty: { excludeSans: boolean } | null;
}

export interface Enrollment {
  readonly id: number;
  readonly contractId: string;
  /** As the API has it. Edit it in place. */
  readonly request: EnrollmentRequest;
  /** Of the certificate on production. */
  expiresAt?: number;
  change?: { id: number; changeType: 'renewal' | 'new-certificate'; state: string; awaits?: string };
}

export class Enrollments {
  readonly #clock: Clock;
  readonly #all = new Map<number, Enrollment>();
  #lastId = 10_000;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Its certificate is on production at once. The first name is the common name. */
  create(
    names: readonly string[],
    validationType: 'dv' | 'third-party' = 'dv',
    expiresAt = this.#clock.now() + 90 * DAY,
  ): Enrollment {
    const id = ++this.#lastId;
    const enrollment = { id, contractId: bare(CONTRACT_ID), request: requestFor(names, validationType), expiresAt };
    this.#all.set(id, enrollment);
    return enrollment;
  }

  get(id: number): Enrollment {
    const enrollment = this.#all.get(id);
    if (!enrollment) throw notFound();
    return enrollment;
  }

  of(contractId: string): Enrollment[] {
    return [...this.#all.values()].filter((one) => one.contractId === contractId);
  }

  delete(id: number): void {
    this.#all.delete(id);
  }
}

export function notFound(): AkamaiError {
  return new AkamaiError(404, '/cps/v2/error-types/not-found', 'There is no such object.');
}
