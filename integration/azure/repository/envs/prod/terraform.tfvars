environment = "prod"

tags = {
  owner       = "web-platform"
  cost_centre = "4410"
}

blocked_ranges = [
  "192.0.2.0/24",   # scraper
  "198.51.100.7/32" # card testing
]

sites = {
  tickets = {
    hostnames        = ["tickets.example.org"]
    session_affinity = true
    health_probe     = { path = "/healthz", interval = 30 }

    origins = {
      # Most traffic stays in the west until the north has its own database.
      west  = { host = "west.tickets.example.net", weight = 800 }
      north = { host = "north.tickets.example.net", weight = 200 }
      spare = { host = "spare.tickets.example.net", priority = 2 }
    }

    routes = {
      app = {
        patterns = ["/*"]
      }
      assets = {
        patterns      = ["/assets/*", "/fonts/*"]
        cached        = true
        query_strings = ["v"]
      }
    }

    response_headers = {
      "Strict-Transport-Security" = "max-age=31536000"
      "X-Frame-Options"           = "DENY"
    }

    redirects = [
      { name = "Season", from = "season", to = "/events/autumn" },
    ]
  }

  museum = {
    hostnames    = ["museum.example.org"]
    health_probe = { path = "/" }

    origins = {
      cms    = { host = "cms.museum.example.net" }
      legacy = { host = "legacy.museum.example.net", weight = 50 }
    }

    routes = {
      pages = {
        patterns = ["/*"]
      }
    }

    response_headers = {
      "Referrer-Policy" = "same-origin"
      "X-Robots-Tag"    = "noarchive"
    }
  }
}
