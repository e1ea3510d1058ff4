resource "fastly_ngwaf_workspace" "production" {
  name        = "production-waf"
  description = "Shop and APIs"
  mode        = "block"

  attack_signal_thresholds {
    one_minute  = 50
    ten_minutes = 350
    one_hour    = 1800
  }
}

resource "fastly_ngwaf_workspace_list" "card_testers" {
  workspace_id = fastly_ngwaf_workspace.production.id
  name         = "Card testers"
  type         = "ip"
  entries      = var.card_testers
}

resource "fastly_ngwaf_workspace_rule" "block_card_testers" {
  workspace_id = fastly_ngwaf_workspace.production.id
  type         = "request"
  description  = "Block card testers"
  enabled      = true

  condition {
    field    = "ip"
    operator = "in_list"
    value    = "site.card-testers"
  }

  condition {
    field    = "method"
    operator = "equals"
    value    = "POST"
  }

  action {
    type = "block"
  }
}
