/** What azurerm 4.x and azapi would record about a simulated account, as of now. */
export { type Placement, type StateOptions, type StateResource, stateDocument } from '../shared/state-document.ts';
export {
  associationResource,
  disableLinkResource,
  type OverlayOptions,
  overlayResource,
  profileResources,
  resourceOf,
} from './terraform/resources.ts';
