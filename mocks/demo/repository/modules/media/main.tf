resource "fastly_service_vcl" "images" {
  name        = "images"
  default_ttl = 604800 # a week

  domain {
    name = "images.example.com"
  }

  backend {
    name              = "bucket"
    address           = "media.storage.example.com"
    port              = 443
    use_ssl           = true
    ssl_cert_hostname = "media.storage.example.com"
    ssl_sni_hostname  = "media.storage.example.com"
    min_tls_version   = "1.2"
    shield            = "london-uk"
  }

  header {
    name        = "release"
    type        = "request"
    action      = "set"
    destination = "http.X-Edge-Release"
    source      = "\"${var.release}\""
  }

  dictionary {
    name = "presets"
  }

  product_enablement {
    image_optimizer  = true
    origin_inspector = true
  }

  image_optimizer_default_settings {
    webp         = true
    webp_quality = 80
  }
}

resource "fastly_service_dictionary_items" "presets" {
  service_id    = fastly_service_vcl.images.id
  dictionary_id = one(fastly_service_vcl.images.dictionary).dictionary_id
  manage_items  = true
  items = {
    thumbnail = "width=160"
    card      = "width=480"
    hero      = "width=1600"
  }
}
