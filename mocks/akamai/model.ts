export const NETWORKS = ['STAGING', 'PRODUCTION'] as const;
export type Network = (typeof NETWORKS)[number];

export type Options = Record<string, unknown>;

/** A behavior or a criterion. */
export interface Element {
  name: string;
  options: Options;
  uuid?: string;
  templateUuid?: string;
  locked?: boolean;
}

export interface Variable {
  name: string;
  value?: string | null;
  description?: string | null;
  hidden?: boolean;
  sensitive?: boolean;
}

export interface Rule {
  name: string;
  children: Rule[];
  behaviors: Element[];
  criteria: Element[];
  criteriaMustSatisfy?: 'all' | 'any';
  criteriaLocked?: boolean;
  comments?: string;
  options?: { is_secure?: boolean };
  variables?: Variable[];
  uuid?: string;
  templateUuid?: string;
  templateLink?: string;
  advancedOverride?: string;
  customOverride?: { name: string; overrideId: string };
}

export interface Hostname {
  cnameType: 'EDGE_HOSTNAME';
  cnameFrom: string;
  cnameTo: string;
  /** Absent while `cnameTo` names no edge hostname of the account. */
  edgeHostnameId?: string;
  certProvisioningType: 'CPS_MANAGED' | 'DEFAULT' | 'CCM';
  /** These three are for certificates of the Cloud Certificate Manager (CCM) only. */
  ccmCertificates?: { rsaCertId?: string; ecdsaCertId?: string };
  mtls?: { caSetId: string; checkClientOcsp?: boolean; sendCaSetClient?: boolean };
  tlsConfiguration?: {
    cipherProfile: string;
    disallowedTlsVersions?: string[];
    stapleServerOcspResponse?: boolean;
    fipsMode?: boolean;
  };
}

export interface Version {
  readonly number: number;
  rules: Rule;
  hostnames: Hostname[];
  ruleFormat: string;
  note: string;
  updatedByUser: string;
  updatedAt: number;
  etags: { version: string; rules: string; hostnames: string };
}

/** How an activation ends once its time is up. One that hangs stays PENDING. */
export type Outcome = 'succeed' | 'fail' | 'hang';

/** Something on its way to a network. Its status is never stored: it follows from the clock. */
export interface Rollout {
  readonly id: string;
  readonly network: Network;
  readonly note: string;
  readonly notifyEmails: readonly string[];
  readonly submittedAt: number;
  endsAt: number;
  outcome: Outcome | 'abort';
}

export interface Activation extends Rollout {
  readonly version: number;
  readonly type: 'ACTIVATE' | 'DEACTIVATE';
  readonly isFastFallback: boolean;
  /** What the network served when this was submitted. */
  readonly previousVersion: number | null;
}

/** A request to activate an include, which is validated after it has been answered. */
export interface Submission {
  /** Good for reading only: the activation gets another. */
  readonly id: string;
  readonly includeId: string;
  readonly network: Network;
  readonly validatedAt: number;
  /** Starts the activation, or throws why not. */
  start(): Activation;
  result?: { activation: Activation } | { problem: object };
}

export interface BucketChange extends Rollout {
  readonly add: readonly Hostname[];
  readonly remove: readonly string[];
}

export interface Owned {
  readonly id: string;
  readonly contractId: string;
  groupId: string;
  readonly productId: string;
}

/** A property or an include: the two are versioned and activated alike. */
export interface Asset extends Owned {
  readonly kind: 'property' | 'include';
  readonly name: string;
  readonly assetId: string;
  readonly includeType?: 'MICROSERVICES' | 'COMMON_SETTINGS';
  readonly versions: Version[];
  /** Oldest first. */
  readonly activations: Activation[];
  /** Present only where hostnames are kept in a bucket, outside the versions. */
  readonly bucket?: BucketChange[];
}

export interface EdgeHostname extends Owned {
  readonly domain: string;
  ipVersionBehavior: 'IPV4' | 'IPV6_COMPLIANCE' | 'IPV6_PERFORMANCE';
  httpsServiceBinding?: string;
  useCases?: { useCase: string; option: string; type: string }[];
}

export interface CpCode extends Owned {
  name: string;
  readonly createdAt: number;
}

export interface Group {
  readonly id: string;
  readonly name: string;
  readonly contractId: string;
}
