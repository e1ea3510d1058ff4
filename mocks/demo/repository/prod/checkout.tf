resource "fastly_service_vcl" "checkout" {
  name        = "checkout"
  default_ttl = 0

  domain {
    name = "checkout.example.com"
  }

  backend {
    name               = "payments"
    address            = "origin.checkout.example.com"
    port               = 443
    use_ssl            = true
    ssl_cert_hostname  = "origin.checkout.example.com"
    ssl_sni_hostname   = "origin.checkout.example.com"
    min_tls_version    = "1.2"
    first_byte_timeout = 30000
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
    source      = "\"${var.releases["checkout"]}\""
  }

  dictionary {
    name       = "signing_keys"
    write_only = true
  }

  acl {
    name = "payment_partners"
  }

  dynamicsnippet {
    name = "blocked agents"
    type = "recv"
  }

  rate_limiter {
    name                 = "payment attempts"
    action               = "response"
    http_methods         = "POST"
    client_key           = "req.http.Fastly-Client-IP"
    rps_limit            = 20
    window_size          = 10
    penalty_box_duration = 5

    response {
      status       = 429
      content_type = "text/plain"
      content      = "Too many attempts"
    }
  }

  logging_splunk {
    name  = "audit"
    url   = "https://splunk.example.com/services/collector"
    token = var.splunk_token
  }
}

resource "fastly_service_acl_entries" "payment_partners" {
  service_id     = fastly_service_vcl.checkout.id
  acl_id         = one(fastly_service_vcl.checkout.acl).acl_id
  manage_entries = true

  entry {
    ip      = "198.51.100.0"
    subnet  = "24"
    comment = "Card processor"
  }

  entry {
    ip      = "203.0.113.17"
    comment = "Fraud screening"
  }
}

resource "fastly_service_dynamic_snippet_content" "blocked_agents" {
  service_id      = fastly_service_vcl.checkout.id
  snippet_id      = one(fastly_service_vcl.checkout.dynamicsnippet).snippet_id
  manage_snippets = true
  content         = file("${path.module}/vcl/blocked-agents.vcl")
}
