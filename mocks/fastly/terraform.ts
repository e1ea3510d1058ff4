/** What Fastly's Terraform provider would record about a simulated account, as of now. */
export {
  type Placement,
  type StateOptions,
  type StateResource,
  stateDocument,
  stateResource,
} from './terraform/document.ts';
export { type ServiceOptions, serviceResource } from './terraform/service.ts';
export {
  aclEntriesResource,
  type ContentOptions,
  configStoreEntriesResource,
  dictionaryItemsResource,
  domainResource,
  snippetContentResource,
} from './terraform/versionless.ts';
