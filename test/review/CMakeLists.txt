offload_script_test(review review_test.py)
offload_script_test(review-posting posting_test.py)
offload_script_test(review-workflow workflow_test.py)
