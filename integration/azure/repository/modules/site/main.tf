resource "azurerm_cdn_frontdoor_endpoint" "this" {
  name                     = var.name
  cdn_frontdoor_profile_id = var.profile_id
  tags                     = var.tags
}

resource "azurerm_cdn_frontdoor_custom_domain" "this" {
  for_each = toset(var.hostnames)

  name                     = replace(each.key, ".", "-")
  host_name                = each.key
  cdn_frontdoor_profile_id = var.profile_id

  tls {
    certificate_type = "ManagedCertificate"
  }
}

resource "azurerm_cdn_frontdoor_origin_group" "this" {
  name                     = var.name
  cdn_frontdoor_profile_id = var.profile_id
  session_affinity_enabled = var.session_affinity

  load_balancing {
    sample_size                 = 4
    successful_samples_required = 3
  }

  dynamic "health_probe" {
    for_each = var.health_probe == null ? [] : [var.health_probe]
    content {
      path                = health_probe.value.path
      interval_in_seconds = health_probe.value.interval
      protocol            = "Https"
    }
  }
}

resource "azurerm_cdn_frontdoor_origin" "this" {
  for_each = var.origins

  name                           = each.key
  cdn_frontdoor_origin_group_id  = azurerm_cdn_frontdoor_origin_group.this.id
  enabled                        = each.value.enabled
  host_name                      = each.value.host
  origin_host_header             = each.value.host
  weight                         = each.value.weight
  priority                       = each.value.priority
  certificate_name_check_enabled = true
}

resource "azurerm_cdn_frontdoor_route" "this" {
  for_each = var.routes

  name                            = each.key
  cdn_frontdoor_endpoint_id       = azurerm_cdn_frontdoor_endpoint.this.id
  cdn_frontdoor_origin_group_id   = azurerm_cdn_frontdoor_origin_group.this.id
  cdn_frontdoor_origin_ids        = [for origin in azurerm_cdn_frontdoor_origin.this : origin.id]
  cdn_frontdoor_custom_domain_ids = [for domain in azurerm_cdn_frontdoor_custom_domain.this : domain.id]
  cdn_frontdoor_rule_set_ids      = [azurerm_cdn_frontdoor_rule_set.this.id]
  cdn_frontdoor_origin_path       = each.value.origin_path
  patterns_to_match               = each.value.patterns
  supported_protocols             = ["Http", "Https"]
  forwarding_protocol             = "HttpsOnly"
  link_to_default_domain          = false

  dynamic "cache" {
    for_each = each.value.cached ? [1] : []
    content {
      query_string_caching_behavior = "IncludeSpecifiedQueryStrings"
      query_strings                 = each.value.query_strings
    }
  }
}

output "domain_ids" {
  value = [for domain in azurerm_cdn_frontdoor_custom_domain.this : domain.id]
}
