# Campaign parameters would split the cache.
set req.url = querystring.regfilter(req.url, "^(utm_|gclid)");
set req.url = querystring.sort(req.url);

if (table.contains(redirects, req.url.path)) {
  error 618 "redirect";
}

if (req.url.path !~ "^/account") {
  unset req.http.Cookie;
}
