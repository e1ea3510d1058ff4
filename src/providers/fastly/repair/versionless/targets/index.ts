import { z } from 'zod';
import type { Targets } from '../../../../kit/write/versionless/target.ts';
import type { FastlyClient } from '../../../api/client.ts';
import { bodyOf } from '../../../api/errors.ts';
import { acl } from './acl.ts';
import { domain, service, snippet } from './fields.ts';
import { dictionary, store } from './items.ts';
import { product } from './product.ts';

export const TARGETS: Targets<FastlyClient> = {
  cdn: 'Fastly',
  byKind: { service, product, dictionary, acl, snippet, store, domain },
  requireSuccess: (answer, what) => bodyOf(answer, z.unknown(), what),
};
