add_subdirectory(commands)

offload_precompiled_header(offload_clang_pch Precompiled.h LINK offload::clang)
offload_component(frontend USES ir commands PRIVATE offload::clang PCH offload_clang_pch)

# Each folder of models/ defines addModels(), so adding a library touches no other file.
file(GLOB_RECURSE model_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/models
     models/*/Models.cpp)
list(TRANSFORM model_sources REPLACE "(.*)/Models.cpp" "MODEL_FOLDER(\\1)\n")
list(JOIN model_sources "" model_folders)
file(CONFIGURE OUTPUT ModelFolders.inc CONTENT "${model_folders}")
target_include_directories(offload_frontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
