resource "fastly_service_compute" "edge_auth" {
  name = "edge-auth"

  backend {
    name              = "identity"
    address           = "identity.example.com"
    port              = 443
    use_ssl           = true
    ssl_cert_hostname = "identity.example.com"
    ssl_sni_hostname  = "identity.example.com"
    min_tls_version   = "1.2"
  }

  package {
    filename = "pkg/edge-auth.tar.gz"
  }

  resource_link {
    name        = "settings"
    resource_id = fastly_configstore_entries.edge_auth.store_id
  }

  product_enablement {
    ngwaf {
      enabled      = true
      workspace_id = module.waf.workspace_id
    }
  }

  logging_datadog {
    name   = "datadog"
    token  = var.datadog_tokens["edge-auth"]
    region = "EU"
  }
}

variable "sign_in_store" {
  description = "The id of the config store, which the identity team owns."
  type        = string
}

resource "fastly_configstore_entries" "edge_auth" {
  store_id       = var.sign_in_store
  manage_entries = true
  entries = {
    issuer          = "https://identity.example.com"
    session_minutes = "30"
  }
}

resource "fastly_domain" "login_example_com" {
  fqdn        = "login.example.com"
  service_id  = fastly_service_compute.edge_auth.id
  description = "Sign-in"
}
