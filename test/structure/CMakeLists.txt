offload_script_test(includes includes_test.py)
offload_script_test(documents documents_test.py)
offload_script_test(knowledge knowledge_test.py)
