variable "shops" {
  description = "The storefronts, by region."
  type = map(object({
    shield      = string
    default_ttl = optional(number, 300)
    max_conn    = optional(number, 200)
    has_waf     = optional(bool, false)
  }))
}

variable "search_clusters" {
  description = "The clusters that share the searches, by name."
  type        = map(object({ weight = number }))
}

variable "api_weights" {
  description = "Each region's share of the public API."
  type        = map(number)
}

variable "sites" {
  description = "The plain websites, by subdomain."
  type = map(object({
    stale_if_error     = optional(bool, false)
    first_byte_timeout = optional(number, 15000)
    snippets           = optional(map(string), {})
  }))
}

variable "redirects" {
  description = "Where old paths of www lead."
  type        = map(string)
}

variable "releases" {
  description = "What each service tells its origin in X-Edge-Release."
  type        = map(number)
}

# The pipeline sets these from the vault.

variable "datadog_tokens" {
  type      = map(string)
  sensitive = true
}

variable "splunk_token" {
  type      = string
  sensitive = true
}

variable "archive_keys" {
  type      = object({ access = string, secret = string })
  sensitive = true
}
