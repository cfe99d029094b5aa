offload_unit_tests(plan USES driver)
# It parses in its own process, and the front end leaves Clang's memory to the end of the process.
set_tests_properties(plan PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
offload_script_test(plan-report plan_test.py)
offload_script_test(rewrite rewrite_test.py)
offload_script_test(rewrite-generated generated_test.py)
offload_script_test(rewrite-hazards check-ports test/plan/hazards)
offload_script_test(rewrite-generated-hazards hazards_test.py)
offload_script_test(rewrite-schedules schedules_test.py)
