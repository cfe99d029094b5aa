offload_unit_tests(polyhedral USES polyhedral SOURCES Trees.cpp Interpreter.cpp)
if(ISL_LIBRARY MATCHES "\\.a$")
  set_source_files_properties(CounterTest.cpp PROPERTIES COMPILE_DEFINITIONS OFFLOAD_STATIC_ISL)
endif()
