offload_component(polyhedral USES ir PRIVATE offload::isl)
