resource "azurerm_cdn_frontdoor_rule_set" "this" {
  name                     = var.name
  cdn_frontdoor_profile_id = var.profile_id
}

resource "azurerm_cdn_frontdoor_rule" "headers" {
  name                      = "Headers"
  cdn_frontdoor_rule_set_id = azurerm_cdn_frontdoor_rule_set.this.id
  order                     = 1

  actions {
    dynamic "response_header_action" {
      for_each = var.response_headers
      content {
        header_action = "Overwrite"
        header_name   = response_header_action.key
        value         = response_header_action.value
      }
    }
  }
}

resource "azurerm_cdn_frontdoor_rule" "redirect" {
  count = length(var.redirects)

  name                      = var.redirects[count.index].name
  cdn_frontdoor_rule_set_id = azurerm_cdn_frontdoor_rule_set.this.id
  order                     = count.index + 2

  conditions {
    url_path_condition {
      operator     = "Equal"
      match_values = [var.redirects[count.index].from]
    }
  }

  actions {
    url_redirect_action {
      redirect_type        = "Found"
      destination_hostname = ""
      destination_path     = var.redirects[count.index].to
    }
  }
}
