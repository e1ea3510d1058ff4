variable "clusters" {
  type = map(object({ weight = number }))
}

variable "release" {
  type = number
}
