offload_script_test(frontend-code code_test.py)
offload_script_test(frontend-commands commands_test.py)
offload_script_test(frontend-errors errors_test.py)
offload_script_test(frontend-toolkit toolkit_test.py)
