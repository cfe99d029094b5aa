offload_unit_tests(plan USES driver)
offload_script_test(plan-report plan_test.py)
offload_script_test(rewrite rewrite_test.py)
offload_script_test(rewrite-generated generated_test.py)
