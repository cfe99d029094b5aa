offload_script_test(editor editor_test.py)
