import type { Belonging, Share } from '../../core/belonging/belonging.ts';
import { mostPressingFirst, type SharedStatus, sharedStatusOf } from '../../core/belonging/status.ts';
import { oncePerObject } from '../../core/collections.ts';
import type { ServiceRef } from '../../core/diff/report.ts';

const statusOf = oncePerObject((share: Share) => sharedStatusOf(share.part()));

/** What belongs to a service and was checked, most pressing first. */
export function sharedBy(service: ServiceRef, belonging: Belonging): SharedStatus[] {
  return belonging.sharesOf(service).map(statusOf).sort(mostPressingFirst);
}
