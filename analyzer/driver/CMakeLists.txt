offload_component(driver USES frontend evaluate advice report PRIVATE offload::yaml)
target_compile_definitions(offload_driver PRIVATE OFFLOAD_VERSION="${PROJECT_VERSION}")

offload_program(offload-estimate Main.cpp INSTALLED USES driver)
offload_program(offload-manual ManualMain.cpp USES driver)

# The build tree has the shipped files where the program looks for them.
set(shared ${PROJECT_BINARY_DIR}/share/offload-estimate)
file(MAKE_DIRECTORY ${shared} ${PROJECT_BINARY_DIR}/lib/offload-estimate)
file(CREATE_LINK ${CLANG_RESOURCE_DIR} ${PROJECT_BINARY_DIR}/lib/offload-estimate/clang SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/devices ${shared}/devices SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/analyzer/frontend/models/include ${shared}/include SYMBOLIC)
