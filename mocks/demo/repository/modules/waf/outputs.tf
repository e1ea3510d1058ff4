output "workspace_id" {
  value = fastly_ngwaf_workspace.production.id
}
