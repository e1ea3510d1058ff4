variable "name" {
  type = string
}

variable "profile_id" {
  type = string
}

variable "hostnames" {
  type = list(string)
}

variable "origins" {
  type = map(object({ host = string, weight = number, priority = number, enabled = bool }))
}

variable "routes" {
  type = map(object({ patterns = list(string), origin_path = string, cached = bool, query_strings = list(string) }))
}

variable "health_probe" {
  type    = object({ path = string, interval = number })
  default = null
}

variable "session_affinity" {
  type    = bool
  default = false
}

variable "response_headers" {
  type = map(string)
}

variable "redirects" {
  type = list(object({ name = string, from = string, to = string }))
}

variable "tags" {
  type = map(string)
}
