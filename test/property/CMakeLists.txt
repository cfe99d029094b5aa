offload_script_test(property check_nests.py)
