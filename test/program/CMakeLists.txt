offload_script_test(whole-programs whole_program_test.py)
