/** Rule trees for tests and the demo. */
export type { Element, Rule, Variable } from './model.ts';
export * from './trees/builders.ts';
export { ADVANCED_UUID, SITE_SECRETS, type SiteOptions, siteTree } from './trees/site.ts';
