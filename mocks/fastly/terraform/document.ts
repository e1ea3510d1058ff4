import { type Attributes, managedResource, type Placement, type StateResource } from '../../shared/state-document.ts';

export {
  type Attributes,
  identifier,
  type Placement,
  type StateOptions,
  type StateResource,
  stateDocument,
} from '../../shared/state-document.ts';

/** A resource of Fastly's provider. `sensitive` names the attributes that Terraform marks as a whole. */
export function stateResource(
  type: string,
  attributes: Attributes,
  placement?: Placement,
  sensitive?: readonly string[],
): StateResource {
  return managedResource({ provider: 'fastly/fastly', type }, attributes, placement, sensitive);
}
