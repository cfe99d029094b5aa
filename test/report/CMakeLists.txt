offload_unit_tests(report USES report SOURCES Samples.cpp)
