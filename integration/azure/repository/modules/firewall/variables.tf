variable "name" {
  type = string
}

variable "resource_group" {
  type = string
}

variable "profile_id" {
  type = string
}

variable "domain_ids" {
  type = list(string)
}

variable "mode" {
  type = string
}

variable "blocked_ranges" {
  type = list(string)
}

variable "rate_limits" {
  type = map(object({ priority = number, path = string, threshold = number }))
}
