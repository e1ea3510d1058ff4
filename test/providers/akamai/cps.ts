// One healthy enrollment of each type, with the step that had its certificate issued.
import { enrollmentResource, workflowResource } from '../../../mocks/akamai/cps/terraform.ts';
import { akamai } from '../../contract/cdns/akamai.ts';
import type { FamilyCases } from '../../contract/families/suite.ts';

const remove = (name) => (world) => world.cps.delete(world[name].id);
const stranger = (type) => (world) => `${world.cps.create([`${type}.test`], type).id},C-1SIM42`;
const step = (name) => ({
  edit: { none: 'It leaves nothing of its own at Akamai.' },
  remove: remove(name),
  stranger: { none: 'It is a step, and no object.' },
  destroying: null,
});

export const CPS: FamilyCases = {
  cdn: akamai,
  calls: /^\/cps\//,
  grant: /Certificate Provisioning System/,
  arrange({ akamai: { cps } }) {
    const uploaded = cps.create(['api.example.com'], 'third-party');
    uploaded.request.networkConfiguration.clientMutualAuthentication = {
      setId: 'partners',
      authenticationOptions: { sendCaListToClient: false, ocsp: { enabled: true } },
    };
    return { cps, dv: cps.create(['www.example.com', 'shop.example.com']), uploaded };
  },
  resources: ({ dv, uploaded }) => [dv, uploaded].flatMap((one) => [enrollmentResource(one), workflowResource(one)]),
  types: {
    akamai_cps_dv_enrollment: {
      edit: { make: ({ dv }) => dv.request.csr.sans.shift(), finds: 'removed sans > shop.example.com' },
      remove: remove('dv'),
      stranger: stranger('dv'),
      destroying: 'akamai/certificate-removed',
    },
    akamai_cps_third_party_enrollment: {
      edit: {
        make: ({ uploaded }) => delete uploaded.request.networkConfiguration.clientMutualAuthentication,
        finds: 'removed network_configuration > client_mutual_authentication',
      },
      remove: remove('uploaded'),
      stranger: stranger('third-party'),
      destroying: 'akamai/certificate-removed',
    },
    akamai_cps_dv_validation: step('dv'),
    akamai_cps_upload_certificate: step('uploaded'),
  },
};
