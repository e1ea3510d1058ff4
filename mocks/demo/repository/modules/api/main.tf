resource "fastly_service_v1" "public_api" {
  name        = "public-api"
  default_ttl = 30

  domain {
    name = "api.example.com"
  }

  backend {
    name              = "Public API (east)"
    address           = "east.origin.api.example.com"
    port              = 443
    use_ssl           = true
    ssl_cert_hostname = "east.origin.api.example.com"
    ssl_sni_hostname  = "east.origin.api.example.com"
    min_tls_version   = "1.2"
    weight            = var.weights.east
    healthcheck       = "origin health"
  }

  backend {
    name              = "Public API (west)"
    address           = "west.origin.api.example.com"
    port              = 443
    use_ssl           = true
    ssl_cert_hostname = "west.origin.api.example.com"
    ssl_sni_hostname  = "west.origin.api.example.com"
    min_tls_version   = "1.2"
    weight            = var.weights.west
    healthcheck       = "origin health"
  }

  director {
    name     = "api_pool"
    quorum   = 1
    backends = ["Public API (east)", "Public API (west)"]
  }

  healthcheck {
    name           = "origin health"
    host           = "api.example.com"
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

  s3logging {
    name          = "archive"
    bucket_name   = "example-cdn-logs"
    path          = "/public-api/"
    s3_access_key = var.archive_keys.access
    s3_secret_key = var.archive_keys.secret
  }
}
