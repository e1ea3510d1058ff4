locals {
  resource_group = "rg-library"
  hosts          = { catalogue = "catalogue.example.org", loans = "loans.example.org", covers = "covers.example.org" }
  origins = {
    blue    = { group = "app", weight = 700 }
    green   = { group = "app", weight = 300 }
    storage = { group = "files", weight = 1000 }
  }
}

resource "azurerm_cdn_frontdoor_profile" "library" {
  name                     = "library"
  resource_group_name      = local.resource_group
  sku_name                 = "Premium_AzureFrontDoor"
  response_timeout_seconds = 90
  tags                     = { owner = "web" }

  log_scrubbing_rule {
    match_variable = "RequestIPAddress"
  }
}

resource "azurerm_cdn_frontdoor_endpoint" "public" {
  name                     = "public"
  cdn_frontdoor_profile_id = azurerm_cdn_frontdoor_profile.library.id
}

resource "azurerm_cdn_frontdoor_custom_domain" "host" {
  for_each                 = local.hosts
  name                     = each.key
  host_name                = each.value
  cdn_frontdoor_profile_id = azurerm_cdn_frontdoor_profile.library.id

  tls {}
}

resource "azurerm_cdn_frontdoor_origin_group" "pool" {
  for_each                 = toset(["app", "files"])
  name                     = each.key
  cdn_frontdoor_profile_id = azurerm_cdn_frontdoor_profile.library.id
  session_affinity_enabled = each.key == "app"

  load_balancing {
    sample_size = 6
  }

  dynamic "health_probe" {
    for_each = each.key == "app" ? ["/ready"] : []
    content {
      path                = health_probe.value
      protocol            = "Https"
      interval_in_seconds = 45
    }
  }
}

resource "azurerm_cdn_frontdoor_origin" "server" {
  for_each                       = local.origins
  name                           = each.key
  cdn_frontdoor_origin_group_id  = azurerm_cdn_frontdoor_origin_group.pool[each.value.group].id
  host_name                      = "${each.key}.internal.example.org"
  weight                         = each.value.weight
  certificate_name_check_enabled = true
  # Left out, azurerm 4 creates the origin disabled.
  enabled = true
}

resource "azurerm_cdn_frontdoor_route" "pages" {
  name                            = "pages"
  cdn_frontdoor_endpoint_id       = azurerm_cdn_frontdoor_endpoint.public.id
  cdn_frontdoor_origin_group_id   = azurerm_cdn_frontdoor_origin_group.pool["app"].id
  cdn_frontdoor_origin_ids        = [for name in ["blue", "green"] : azurerm_cdn_frontdoor_origin.server[name].id]
  cdn_frontdoor_custom_domain_ids = [for name in ["catalogue", "loans"] : azurerm_cdn_frontdoor_custom_domain.host[name].id]
  cdn_frontdoor_rule_set_ids      = [for set in azurerm_cdn_frontdoor_rule_set.set : set.id]
  link_to_default_domain          = false
  patterns_to_match               = ["/*"]
  supported_protocols             = ["Http", "Https"]
}

resource "azurerm_cdn_frontdoor_route" "covers" {
  name                            = "covers"
  cdn_frontdoor_endpoint_id       = azurerm_cdn_frontdoor_endpoint.public.id
  cdn_frontdoor_origin_group_id   = azurerm_cdn_frontdoor_origin_group.pool["files"].id
  cdn_frontdoor_origin_ids        = [azurerm_cdn_frontdoor_origin.server["storage"].id]
  cdn_frontdoor_custom_domain_ids = [azurerm_cdn_frontdoor_custom_domain.host["covers"].id]
  cdn_frontdoor_origin_path       = "/scans"
  link_to_default_domain          = false
  forwarding_protocol             = "HttpsOnly"
  https_redirect_enabled          = false
  patterns_to_match               = ["/small/*", "/large/*"]
  supported_protocols             = ["Https"]

  cache {
    query_string_caching_behavior = "IncludeSpecifiedQueryStrings"
    query_strings                 = ["width", "format"]
    compression_enabled           = true
    content_types_to_compress     = ["image/svg+xml", "application/xml"]
  }
}

resource "azurerm_cdn_frontdoor_custom_domain_association" "covers" {
  cdn_frontdoor_custom_domain_id = azurerm_cdn_frontdoor_custom_domain.host["covers"].id
  cdn_frontdoor_route_ids        = [azurerm_cdn_frontdoor_route.covers.id]
}
