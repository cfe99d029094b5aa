offload_component(driver USES frontend evaluate advice report PRIVATE offload::yaml)
target_compile_definitions(offload_driver PRIVATE OFFLOAD_VERSION="${PROJECT_VERSION}")
