offload_unit_tests(costmodel USES costmodel)
