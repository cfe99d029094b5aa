offload_component(residency USES polyhedral result)
