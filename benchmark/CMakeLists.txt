# Built on request: cmake --build build --target benchmark-planning
add_executable(benchmark-planning EXCLUDE_FROM_ALL PlanningMain.cpp)
target_link_libraries(benchmark-planning PRIVATE offload_driver)
target_precompile_headers(benchmark-planning REUSE_FROM offload_pch)
