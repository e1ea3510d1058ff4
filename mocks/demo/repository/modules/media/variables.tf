variable "release" {
  type = number
}
