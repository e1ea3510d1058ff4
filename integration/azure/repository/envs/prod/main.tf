locals {
  resource_group = "rg-edge-${var.environment}"
  common_tags = {
    environment = var.environment
    managed_by  = "terraform"
  }
}

resource "azurerm_cdn_frontdoor_profile" "this" {
  name                     = "edge-${var.environment}"
  resource_group_name      = local.resource_group
  sku_name                 = "Premium_AzureFrontDoor"
  response_timeout_seconds = var.response_timeout_seconds
  tags                     = merge(local.common_tags, var.tags)
}

module "site" {
  source   = "../../modules/site"
  for_each = var.sites

  name             = each.key
  profile_id       = azurerm_cdn_frontdoor_profile.this.id
  hostnames        = each.value.hostnames
  origins          = each.value.origins
  routes           = each.value.routes
  health_probe     = each.value.health_probe
  session_affinity = each.value.session_affinity
  response_headers = each.value.response_headers
  redirects        = each.value.redirects
  tags             = local.common_tags
}

module "firewall" {
  source = "../../modules/firewall"

  name           = "edge${var.environment}"
  resource_group = local.resource_group
  profile_id     = azurerm_cdn_frontdoor_profile.this.id
  domain_ids     = flatten([for site in module.site : site.domain_ids])
  mode           = var.waf_mode
  blocked_ranges = var.blocked_ranges

  rate_limits = {
    Login  = { priority = 10, path = "/login", threshold = 50 }
    Search = { priority = 20, path = "/search", threshold = 600 }
  }
}
