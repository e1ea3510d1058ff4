import { type KindTable, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import * as tables from './fields.ts';
import { CERTIFICATE_REMOVED } from './hazards.ts';
import { namesOf, unitOf } from './ids.ts';
import * as plain from './read.ts';

const pulumi = (name: string): string[] => [pulumiToken('akamai:index', name)];
const id: ResourceKind['id'] = (attribute) => unitOf(attribute('id'));

const INSTRUCTIONS = {
  attributes: ['acknowledge_*', 'auto_approve_warnings', 'allow_duplicate_common_name', 'wait_for_deployment'],
  reason: 'It tells the provider how to take a change through CPS.',
};
const CONTRACT = { attributes: ['contract_id'], reason: 'It says where the enrollment is listed.' };

const ENROLLMENT = {
  noun: 'certificate enrollment',
  id,
  plain: plain.ENROLLMENT,
  isFirst: true,
  serves: (resource) => ({ hostnames: namesOf(resource) }),
  deletion: { rules: [CERTIFICATE_REMOVED] },
} satisfies Partial<ResourceKind>;

const STEP = {
  id,
  fields: tables.WORKFLOW_STEP,
  deletion: { harmless: 'Destroying it sends Akamai nothing.' },
};

export const CPS_KINDS: KindTable = {
  'dv-enrollment': {
    ...ENROLLMENT,
    types: { akamai_cps_dv_enrollment: pulumi('CpsDvEnrollment') },
    fields: tables.DV_ENROLLMENT,
    notLive: [
      INSTRUCTIONS,
      CONTRACT,
      { attributes: ['dns_challenges', 'http_challenges'], reason: 'It exists only while a change waits.' },
    ],
  },
  'third-party-enrollment': {
    ...ENROLLMENT,
    types: { akamai_cps_third_party_enrollment: pulumi('CpsThirdPartyEnrollment') },
    fields: tables.THIRD_PARTY_ENROLLMENT,
    notLive: [INSTRUCTIONS, CONTRACT],
  },
  'dv-validation': {
    ...STEP,
    noun: 'validation of an enrollment',
    types: { akamai_cps_dv_validation: pulumi('CpsDvValidation') },
    plain: plain.VALIDATION,
    notLive: [
      INSTRUCTIONS,
      { attributes: ['sans'], reason: "It makes the provider validate again. The enrollment's are compared." },
      { attributes: ['status'], reason: 'It says how far the last change had come. One that is stuck is a finding.' },
    ],
  },
  'certificate-upload': {
    ...STEP,
    noun: 'upload to an enrollment',
    types: { akamai_cps_upload_certificate: pulumi('CpsUploadCertificate') },
    plain: plain.UPLOAD,
    notLive: [
      INSTRUCTIONS,
      {
        attributes: ['certificate_*_pem', 'trust_chain_*_pem'],
        reason: 'It is what was sent for one change. The expiry of what production serves is watched.',
      },
    ],
  },
};
