offload_component(advice USES residency costmodel result)
