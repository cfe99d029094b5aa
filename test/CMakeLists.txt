# Each folder with a CMakeLists.txt adds its tests; the target `tests` builds them all.

add_custom_target(tests)
add_compile_options(-O0) # Tests spend their time in the libraries.

add_library(offload_test_main OBJECT support/TestMain.cpp)
offload_precompiled_header(offload_test_pch support/Precompiled.h LINK offload::llvm)

# The doctest program test-NAME, from the *Test.cpp files of the current folder.
function(offload_unit_tests name)
  cmake_parse_arguments(ARG "" "" "USES;SOURCES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
  add_executable(test-${name} ${sources} ${ARG_SOURCES})
  list(TRANSFORM ARG_USES PREPEND offload_)
  target_link_libraries(test-${name} PRIVATE offload_test_main ${ARG_USES})
  target_precompile_headers(test-${name} REUSE_FROM offload_test_pch)
  add_dependencies(tests test-${name})
  add_test(NAME ${name} COMMAND test-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# A script that is given the built program as its first argument. It can import from support/.
# It is run by ${interpreter}, if the calling folder sets that.
function(offload_script_test name script)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${interpreter} ${CMAKE_CURRENT_SOURCE_DIR}/${script}
                   ${PROJECT_BINARY_DIR}/offload-estimate ${ARGN})
  set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}/test/support
      XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test/cache OFFLOAD_SANITIZE=${OFFLOAD_SANITIZE})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
                       ENVIRONMENT "${environment}")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
