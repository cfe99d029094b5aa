offload_component(costmodel PRIVATE offload::yaml)
