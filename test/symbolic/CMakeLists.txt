offload_unit_tests(symbolic USES symbolic)
