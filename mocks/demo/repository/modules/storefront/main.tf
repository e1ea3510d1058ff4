locals {
  name   = "shop-${var.region}"
  origin = "${var.region}.origin.shop.example.com"
}

resource "fastly_service_vcl" "this" {
  name           = local.name
  default_ttl    = var.default_ttl
  stale_if_error = true
  http3          = true

  domain {
    name = "${var.region}.shop.example.com"
  }

  backend {
    name              = "storefront"
    address           = local.origin
    port              = 443
    use_ssl           = true
    ssl_cert_hostname = local.origin
    ssl_sni_hostname  = local.origin
    min_tls_version   = "1.2"
    shield            = var.shield
    max_conn          = var.max_conn
    healthcheck       = "origin health"
  }

  healthcheck {
    name           = "origin health"
    host           = local.origin
    path           = "/healthz"
    check_interval = 15000
  }

  condition {
    name      = "is basket"
    type      = "CACHE"
    statement = "req.url.path ~ \"^/basket\""
    priority  = 10
  }

  cache_setting {
    name            = "never cache the basket"
    action          = "pass"
    cache_condition = "is basket"
  }

  request_setting {
    name      = "force TLS"
    force_ssl = true
    xff       = "append"
  }

  gzip {
    name          = "text"
    extensions    = ["css", "js", "html", "json", "svg"]
    content_types = ["text/html", "text/css", "application/json"]
  }

  header {
    name        = "HSTS"
    type        = "response"
    action      = "set"
    destination = "http.Strict-Transport-Security"
    source      = "\"max-age=31536000\""
  }

  header {
    name        = "hide origin software"
    type        = "cache"
    action      = "delete"
    destination = "http.Server"
  }

  header {
    name        = "Content-Security-Policy"
    type        = "response"
    action      = "set"
    destination = "http.Content-Security-Policy"
    source      = "\"default-src 'self' images.example.com\""
  }

  header {
    name        = "release"
    type        = "request"
    action      = "set"
    destination = "http.X-Edge-Release"
    source      = "\"${var.release}\""
  }

  dictionary {
    name = "feature_flags"
  }

  dynamic "product_enablement" {
    for_each = var.waf_workspace == null ? [] : [var.waf_workspace]
    content {
      ngwaf {
        enabled      = true
        workspace_id = product_enablement.value
      }
    }
  }

  logging_datadog {
    name   = "datadog"
    token  = var.datadog_token
    region = "EU"
  }

  logging_s3 {
    name          = "archive"
    bucket_name   = "example-cdn-logs"
    path          = "/${local.name}/"
    s3_access_key = var.archive_keys.access
    s3_secret_key = var.archive_keys.secret
  }
}

# Terraform seeds the flags. The shop's own software changes them from then on.
resource "fastly_service_dictionary_items" "feature_flags" {
  service_id    = fastly_service_vcl.this.id
  dictionary_id = one(fastly_service_vcl.this.dictionary).dictionary_id
  manage_items  = false
  items = {
    gift_cards = "on"
    new_search = "off"
  }
}
