resource "fastly_service_vcl" "www" {
  name        = "www"
  default_ttl = 3600

  domain {
    name = "www.example.com"
  }

  domain {
    name = "example.com"
  }

  backend {
    name              = "origin"
    address           = "origin.www.example.com"
    port              = 443
    use_ssl           = true
    ssl_cert_hostname = "origin.www.example.com"
    ssl_sni_hostname  = "origin.www.example.com"
    min_tls_version   = "1.2"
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
    name        = "release"
    type        = "request"
    action      = "set"
    destination = "http.X-Edge-Release"
    source      = "\"${var.releases["www"]}\""
  }

  snippet {
    name    = "normalise requests"
    type    = "recv"
    content = file("${path.module}/vcl/normalise.vcl")
  }

  dictionary {
    name = "redirects"
  }

  product_enablement {
    brotli_compression = true
  }

  logging_datadog {
    name   = "datadog"
    token  = var.datadog_tokens["www"]
    region = "EU"
  }
}

resource "fastly_service_dictionary_items" "redirects" {
  service_id    = fastly_service_vcl.www.id
  dictionary_id = one(fastly_service_vcl.www.dictionary).dictionary_id
  manage_items  = true
  items         = var.redirects
}
