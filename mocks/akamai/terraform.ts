/** What Akamai's Terraform provider would record about a simulated account, as of now. */
export { type Placement, type StateOptions, type StateResource, stateDocument } from '../shared/state-document.ts';
export {
  type ActivationOptions,
  activationResource,
  cpCodeResource,
  edgeHostnameResource,
  hostnameBucketResource,
  includeActivationResource,
  includeResource,
  propertyResource,
  type ResourceOptions,
  type VersionedOptions,
} from './terraform/resources.ts';
export { rulesString } from './terraform/rules-string.ts';
