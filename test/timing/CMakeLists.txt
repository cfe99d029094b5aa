offload_script_test(timing-accuracy check-timing test/timing/shaped)
offload_script_test(estimates estimates_test.py)
