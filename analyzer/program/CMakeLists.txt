offload_component(program USES ir PRIVATE offload::boost_graph)
