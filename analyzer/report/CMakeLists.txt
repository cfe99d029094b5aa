offload_component(report USES result)
