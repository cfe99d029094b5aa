# The front end alone, so that isl stays out of clangd.
add_library(offload-plugin MODULE Plugin.cpp)
target_link_libraries(offload-plugin PRIVATE offload_frontend offload::clang)
set_target_properties(offload-plugin PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/offload-estimate)
