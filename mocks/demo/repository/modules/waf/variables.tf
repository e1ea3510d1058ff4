variable "card_testers" {
  type = list(string)
}
