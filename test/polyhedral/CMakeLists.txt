offload_unit_tests(polyhedral USES polyhedral SOURCES Trees.cpp Interpreter.cpp)
