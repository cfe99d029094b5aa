add_subdirectory(commands)

offload_precompiled_header(offload_clang_pch Precompiled.h LINK offload::clang)
offload_component(frontend USES ir commands PRIVATE offload::clang PCH offload_clang_pch)
target_compile_definitions(offload_frontend PRIVATE CLANG_RESOURCE_DIR="${CLANG_RESOURCE_DIR}")
