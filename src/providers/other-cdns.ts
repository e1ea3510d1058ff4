// CDNs that Driftline has no provider for. A plan that changes one must not pass for judged.

/** In Terraform's words and in Pulumi's. Of Cloudflare only what shapes a site's traffic counts. */
const TYPE_NAMES = [
  /^(aws|awscc)_cloudfront_/,
  /^aws(-native)?:cloudfront[:/]/,
  /^cloudflare_(zone|zone_setting|zone_settings_override|ruleset|page_rule)$/,
  /^cloudflare:index\/\w+:(Zone|ZoneSetting|ZoneSettingsOverride|Ruleset|PageRule)$/,
];

export function isOfOtherCdn(type: string): boolean {
  return TYPE_NAMES.some((name) => name.test(type));
}
