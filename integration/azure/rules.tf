resource "azurerm_cdn_frontdoor_rule_set" "set" {
  for_each                 = toset(["Privacy", "Traffic"])
  name                     = each.key
  cdn_frontdoor_profile_id = azurerm_cdn_frontdoor_profile.library.id
}

resource "azurerm_cdn_frontdoor_rule" "referrer" {
  name                      = "Referrer"
  cdn_frontdoor_rule_set_id = azurerm_cdn_frontdoor_rule_set.set["Privacy"].id
  order                     = 1

  actions {
    response_header_action {
      header_action = "Overwrite"
      header_name   = "Referrer-Policy"
      value         = "same-origin"
    }
    request_header_action {
      header_action = "Delete"
      header_name   = "X-Reader-Id"
    }
  }
}

resource "azurerm_cdn_frontdoor_rule" "opac" {
  name                      = "Opac"
  cdn_frontdoor_rule_set_id = azurerm_cdn_frontdoor_rule_set.set["Traffic"].id
  order                     = 1
  behavior_on_match         = "Stop"

  conditions {
    url_path_condition {
      operator     = "BeginsWith"
      match_values = ["opac", "cgi-bin"]
      transforms   = ["Lowercase"]
    }
    request_header_condition {
      header_name      = "X-Kiosk"
      operator         = "Any"
      negate_condition = true
    }
  }

  actions {
    url_redirect_action {
      redirect_type        = "Found"
      destination_hostname = local.hosts.catalogue
      destination_path     = "/search"
    }
  }
}

resource "azurerm_cdn_frontdoor_rule" "downloads" {
  name                      = "Downloads"
  cdn_frontdoor_rule_set_id = azurerm_cdn_frontdoor_rule_set.set["Traffic"].id
  order                     = 2
  depends_on                = [azurerm_cdn_frontdoor_origin.server]

  conditions {
    url_file_extension_condition {
      operator     = "Equal"
      match_values = ["epub", "pdf"]
    }
  }

  actions {
    url_rewrite_action {
      source_pattern = "/get/"
      destination    = "/books/"
    }
    route_configuration_override_action {
      cdn_frontdoor_origin_group_id = azurerm_cdn_frontdoor_origin_group.pool["files"].id
      forwarding_protocol           = "HttpsOnly"
      cache_behavior                = "OverrideIfOriginMissing"
      cache_duration                = "12:00:00"
      query_string_caching_behavior = "IgnoreQueryString"
    }
  }
}
