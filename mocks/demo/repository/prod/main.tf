terraform {
  required_providers {
    fastly = {
      source = "fastly/fastly"
    }
  }
}

module "storefront" {
  source   = "../modules/storefront"
  for_each = var.shops

  region        = each.key
  shield        = each.value.shield
  default_ttl   = each.value.default_ttl
  max_conn      = each.value.max_conn
  release       = var.releases["shop-${each.key}"]
  waf_workspace = each.value.has_waf ? module.waf.workspace_id : null
  datadog_token = var.datadog_tokens["shop-${each.key}"]
  archive_keys  = var.archive_keys
}

module "search" {
  source = "../modules/search"

  clusters = var.search_clusters
  release  = var.releases["search"]
}

module "api" {
  source = "../modules/api"

  weights      = var.api_weights
  release      = var.releases["public-api"]
  archive_keys = var.archive_keys
}

module "media" {
  source = "../modules/media"

  release = var.releases["images"]
}

module "waf" {
  source = "../modules/waf"

  card_testers = ["192.0.2.0/24", "203.0.113.66"]
}
