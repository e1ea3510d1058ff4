variable "weights" {
  type = map(number)
}

variable "release" {
  type = number
}

variable "archive_keys" {
  type      = object({ access = string, secret = string })
  sensitive = true
}
