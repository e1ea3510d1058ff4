terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm" }
  }
}

variable "simulator" {
  description = "Host and port. The provider learns every other address from there."
  type        = string
}

# The ids and the secret come from ARM_* variables.
provider "azurerm" {
  metadata_host                   = var.simulator
  resource_provider_registrations = "none"
  use_cli                         = false
  use_msi                         = false
  use_oidc                        = false

  features {}

  enhanced_validation {
    locations          = false
    resource_providers = false
  }
}
