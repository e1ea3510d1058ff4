variable "environment" {
  type = string
}

variable "response_timeout_seconds" {
  type    = number
  default = 60
}

variable "tags" {
  type    = map(string)
  default = {}
}

variable "waf_mode" {
  type    = string
  default = "Prevention"
}

variable "blocked_ranges" {
  type = list(string)
}

variable "sites" {
  type = map(object({
    hostnames        = list(string)
    session_affinity = optional(bool, false)
    response_headers = optional(map(string), {})
    redirects        = optional(list(object({ name = string, from = string, to = string })), [])
    health_probe = optional(object({
      path     = string
      interval = optional(number, 100)
    }))
    origins = map(object({
      host     = string
      weight   = optional(number, 500)
      priority = optional(number, 1)
      enabled  = optional(bool, true)
    }))
    routes = map(object({
      patterns      = list(string)
      origin_path   = optional(string)
      cached        = optional(bool, false)
      query_strings = optional(list(string), [])
    }))
  }))
}
