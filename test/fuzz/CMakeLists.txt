if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR OFFLOAD_SANITIZE)
  return()
endif()

# The parsers are compiled again with coverage and sanitizers, and take the place of the
# libraries' own objects.
set(parsers analyzer/driver/Config.cpp analyzer/driver/Sizes.cpp
    analyzer/frontend/commands/Database.cpp analyzer/frontend/commands/Translate.cpp
    analyzer/ir/Serialize.cpp analyzer/ir/Verify.cpp analyzer/result/JsonReader.cpp
    analyzer/symbolic/Packing.cpp costmodel/Units.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)
set(instrumentation -fsanitize=fuzzer,address,undefined ${sanitizer_options})

add_executable(fuzz-parsers ParsersFuzzer.cpp ${parsers})
target_compile_options(fuzz-parsers PRIVATE ${instrumentation}
                       "SHELL:-include cmake/Precompiled.h")
target_link_options(fuzz-parsers PRIVATE ${instrumentation})
target_link_libraries(fuzz-parsers PRIVATE offload_driver)
add_dependencies(tests fuzz-parsers)
offload_script_test(fuzz fuzz-parsers.sh 10000)
