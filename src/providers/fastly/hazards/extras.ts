// Attributes that no scan compares, and that a rule goes by.

import { bool, inSomeReleases } from '../../../core/value/fields.ts';
import { defineKinds, pulumiToken } from '../../kit/kinds.ts';

const pulumi = (name: string): string[] => [pulumiToken('fastly:index', name)];

export const EXTRAS = defineKinds({
  service: {
    noun: 'service',
    types: {
      fastly_service_vcl: pulumi('ServiceVcl'),
      fastly_service_v1: pulumi('Servicev1'),
      fastly_service_compute: pulumi('ServiceCompute'),
    },
    fields: { reuse: inSomeReleases(bool()) },
  },
});
