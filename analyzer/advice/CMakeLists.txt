offload_component(advice USES residency costmodel result PRIVATE offload::boost_graph)
