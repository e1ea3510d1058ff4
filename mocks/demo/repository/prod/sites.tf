resource "fastly_service_vcl" "site" {
  for_each = var.sites

  name           = each.key
  stale_if_error = each.value.stale_if_error

  domain {
    name = "${each.key}.example.com"
  }

  backend {
    name               = "origin"
    address            = "origin.${each.key}.example.com"
    port               = 443
    use_ssl            = true
    ssl_cert_hostname  = "origin.${each.key}.example.com"
    ssl_sni_hostname   = "origin.${each.key}.example.com"
    min_tls_version    = "1.2"
    first_byte_timeout = each.value.first_byte_timeout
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
    source      = "\"${var.releases[each.key]}\""
  }

  dynamic "snippet" {
    for_each = each.value.snippets
    content {
      name    = snippet.key
      type    = "recv"
      content = file("${path.module}/vcl/${snippet.value}")
    }
  }
}
