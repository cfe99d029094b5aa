offload_component(driver USES frontend evaluate advice report PRIVATE offload::yaml)
target_compile_definitions(offload_driver PRIVATE OFFLOAD_VERSION="${PROJECT_VERSION}")

offload_program(offload-estimate Main.cpp USES driver)
set_target_properties(offload-estimate PROPERTIES STATIC_CLANG ON)
target_link_options(offload-estimate PRIVATE LINKER:--gc-sections)
offload_program(offload-manual ManualMain.cpp USES driver)

# The build tree has the shipped files where Installation.cpp looks for them.
set(shared ${PROJECT_BINARY_DIR}/share/offload-estimate)
file(MAKE_DIRECTORY ${shared})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/devices ${shared}/devices SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/analyzer/frontend/models/include ${shared}/include SYMBOLIC)
