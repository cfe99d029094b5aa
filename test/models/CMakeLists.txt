offload_script_test(models-stand-ins headers_test.py StandIns)
offload_script_test(models-sycl-headers headers_test.py Sycl)
offload_script_test(models-cuda-headers headers_test.py Cuda)
offload_script_test(models-fixes fixes_test.py)
