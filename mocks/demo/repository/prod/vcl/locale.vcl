# One cached copy per language, however the browser spells it.
set req.http.Accept-Language = accept.language_lookup("en:de:fr:nl", "en", req.http.Accept-Language);

if (req.http.User-Agent ~ "Example App") {
  set req.http.X-Layout = "embedded";
} else {
  set req.http.X-Layout = "full";
}

if (req.url.path ~ "^/tickets") {
  return(pass);
}
