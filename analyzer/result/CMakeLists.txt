offload_component(result USES symbolic)
