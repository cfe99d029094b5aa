offload_script_test(whole-programs whole_program_test.py)
offload_script_test(evaluator-limits limits_test.py)
