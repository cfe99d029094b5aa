offload_unit_tests(report USES report SOURCES Samples.cpp)
offload_script_test(report-formats formats_test.py)
offload_script_test(report-page page_test.py)
