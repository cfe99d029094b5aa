offload_component(ir USES symbolic)
