resource "fastly_tls_subscription" "sites" {
  certificate_authority = "lets-encrypt"
  domains               = ["example.com", "*.example.com", "*.shop.example.com", "*.staging.example.com"]
}

variable "checkout_certificate" {
  description = "The certificate that was bought for the checkout, as PEM."
  type        = string
}

resource "fastly_tls_certificate" "checkout" {
  name             = "checkout (extended validation)"
  certificate_body = var.checkout_certificate
}

resource "fastly_tls_activation" "checkout" {
  certificate_id = fastly_tls_certificate.checkout.id
  domain         = "checkout.example.com"
}
