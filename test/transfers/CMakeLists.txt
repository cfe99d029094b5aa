offload_script_test(fix fix_test.py)
offload_script_test(mapping-properties properties_test.py)
offload_script_test(round-trip-cost cost_test.py)
offload_script_test(residency residency_test.py)
