if (req.http.User-Agent ~ "cardtester") {
  error 403;
}
