shops = {
  eu = {
    shield = "frankfurt-de"
  }
  us = {
    shield  = "iad-va-us"
    has_waf = true
  }
}

# Weights are relative, and need not add up to 100.
search_clusters = {
  frankfurt = { weight = 50 }
  dublin    = { weight = 30 }
  stockholm = { weight = 15 }
  canary    = { weight = 5 } # runs the next release
}

api_weights = {
  east = 9
  west = 1
}

sites = {
  blog = {}
  docs = {
    stale_if_error = true
  }
  help = {
    snippets = { "language and layout" = "locale.vcl" }
  }
}

redirects = {
  "/help" = "/support"
  "/jobs" = "/careers"
  "/sale" = "/offers/winter"
}

releases = {
  blog       = 3
  checkout   = 7
  docs       = 4
  help       = 5
  images     = 5
  public-api = 8
  search     = 6
  shop-eu    = 11
  shop-us    = 9
  www        = 16
}
