resource "azurerm_cdn_frontdoor_firewall_policy" "this" {
  name                = var.name
  resource_group_name = var.resource_group
  sku_name            = "Premium_AzureFrontDoor"
  mode                = var.mode

  custom_rule {
    name     = "BlockedRanges"
    type     = "MatchRule"
    action   = "Block"
    priority = 1

    match_condition {
      match_variable = "SocketAddr"
      operator       = "IPMatch"
      match_values   = var.blocked_ranges
    }
  }

  dynamic "custom_rule" {
    for_each = var.rate_limits
    content {
      name                 = custom_rule.key
      type                 = "RateLimitRule"
      action               = "Block"
      priority             = custom_rule.value.priority
      rate_limit_threshold = custom_rule.value.threshold

      match_condition {
        match_variable = "RequestUri"
        operator       = "Contains"
        match_values   = [custom_rule.value.path]
      }
    }
  }

  managed_rule {
    type    = "Microsoft_DefaultRuleSet"
    version = "2.1"
    action  = "Block"

    # Search terms look like SQL.
    exclusion {
      match_variable = "QueryStringArgNames"
      operator       = "Equals"
      selector       = "q"
    }
  }
}

resource "azurerm_cdn_frontdoor_security_policy" "this" {
  name                     = var.name
  cdn_frontdoor_profile_id = var.profile_id

  security_policies {
    firewall {
      cdn_frontdoor_firewall_policy_id = azurerm_cdn_frontdoor_firewall_policy.this.id

      association {
        patterns_to_match = ["/*"]

        dynamic "domain" {
          for_each = var.domain_ids
          content {
            cdn_frontdoor_domain_id = domain.value
          }
        }
      }
    }
  }
}
