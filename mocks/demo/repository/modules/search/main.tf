resource "fastly_service_vcl" "search" {
  name        = "search"
  default_ttl = 60

  domain {
    name = "search.example.com"
  }

  dynamic "backend" {
    for_each = var.clusters
    content {
      name              = backend.key
      address           = "${backend.key}.origin.search.example.com"
      port              = 443
      use_ssl           = true
      ssl_cert_hostname = "${backend.key}.origin.search.example.com"
      ssl_sni_hostname  = "${backend.key}.origin.search.example.com"
      min_tls_version   = "1.2"
      weight            = backend.value.weight
      healthcheck       = "origin health"
    }
  }

  director {
    name     = "search_pool"
    quorum   = 50
    backends = keys(var.clusters)
  }

  healthcheck {
    name           = "origin health"
    host           = "search.example.com"
    path           = "/healthz"
    check_interval = 15000
  }

  header {
    name        = "release"
    type        = "request"
    action      = "set"
    destination = "http.X-Edge-Release"
    source      = "\"${var.release}\""
  }
}
