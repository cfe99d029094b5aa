offload_component(costmodel PRIVATE offload::yaml)

# The microbenchmarks must measure the machine, whatever the build type.
set_source_files_properties(Microbenchmarks.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fno-sanitize=all" SKIP_PRECOMPILE_HEADERS ON)
