offload_component(evaluate USES program)
