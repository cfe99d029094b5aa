offload_component(commands)
