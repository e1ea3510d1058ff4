resource "azurerm_cdn_frontdoor_firewall_policy" "library" {
  name                = "librarywaf"
  resource_group_name = "rg-security"
  sku_name            = azurerm_cdn_frontdoor_profile.library.sku_name
  mode                = "Prevention"

  custom_rule {
    name                 = "Renewals"
    type                 = "RateLimitRule"
    action               = "Block"
    priority             = 5
    rate_limit_threshold = 40

    match_condition {
      match_variable = "RequestUri"
      operator       = "Contains"
      match_values   = ["/renew"]
    }
  }

  managed_rule {
    type    = "Microsoft_DefaultRuleSet"
    version = "2.1"
    action  = "Block"

    exclusion {
      match_variable = "QueryStringArgNames"
      operator       = "Equals"
      selector       = "title"
    }
  }
}

resource "azurerm_cdn_frontdoor_security_policy" "library" {
  name                     = "readers"
  cdn_frontdoor_profile_id = azurerm_cdn_frontdoor_profile.library.id

  security_policies {
    firewall {
      cdn_frontdoor_firewall_policy_id = azurerm_cdn_frontdoor_firewall_policy.library.id

      association {
        patterns_to_match = ["/*"]

        dynamic "domain" {
          for_each = ["catalogue", "loans"]
          content {
            cdn_frontdoor_domain_id = azurerm_cdn_frontdoor_custom_domain.host[domain.value].id
          }
        }
      }
    }
  }
}
