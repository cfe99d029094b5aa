offload_component(driver USES frontend evaluate advice report PRIVATE offload::yaml)
