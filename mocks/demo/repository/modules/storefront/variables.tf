variable "region" {
  type = string
}

variable "shield" {
  type = string
}

variable "default_ttl" {
  type = number
}

variable "max_conn" {
  type = number
}

variable "release" {
  type = number
}

variable "waf_workspace" {
  type    = string
  default = null
}

variable "datadog_token" {
  type      = string
  sensitive = true
}

variable "archive_keys" {
  type      = object({ access = string, secret = string })
  sensitive = true
}
