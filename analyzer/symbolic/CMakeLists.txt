offload_component(symbolic)
